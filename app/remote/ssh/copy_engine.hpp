#pragma once

#include "app/io/basics/names.hpp"
#include "app/remote/ssh/login.hpp"
#include "app/remote/ssh/remote_shell.hpp"

namespace warplens::remote {

/// It is this computer's engine, its shards and their launcher, with the libraries that they need but the C
/// library.
struct EngineFiles {
  struct File {
    std::filesystem::path path;
    /// It is where the copy goes within its folder.
    std::string name;
  };

  std::vector<File> files;
  Index bytes = 0;

  static EngineFiles find();
};

/// Copies them into the folder that the shell's `$folder` names. It is there whole or not at all. Throws
/// Cancelled, or Error with what the user can do.
void copyEngine(RemoteShell& shell, const EngineFiles& engine, const decltype(Login::report)& report);

}  // namespace warplens::remote
