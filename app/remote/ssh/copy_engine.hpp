#pragma once

#include "app/io/basics/names.hpp"
#include "app/remote/ssh/login.hpp"
#include "app/remote/ssh/remote_shell.hpp"

namespace warplens::remote {

/// It is this computer's engine with the libraries that it needs, all but the C library.
struct EngineFiles {
  /// The program is first.
  io::Paths paths;
  Index bytes = 0;

  static EngineFiles find();
};

/// Copies them into the folder that the shell's `$folder` names. It is there whole or not at all. Throws
/// Cancelled, or Error with what the user can do.
void copyEngine(RemoteShell& shell, const EngineFiles& files, const decltype(Login::report)& report);

}  // namespace warplens::remote
