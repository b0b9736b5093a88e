// Project files. docs/projects.md describes the format.
#pragma once

#include "app/io/basics/names.hpp"
#include "app/model/document.hpp"
#include "app/model/remote.hpp"

namespace warplens::model {

inline constexpr const char* projectExtension = ".warplens";
inline constexpr int projectVersion = 2;

inline bool isProjectFile(const std::filesystem::path& path) {
  return io::hasExtension(path, projectExtension);
}

/// It is an output that the user has written, so that a replay writes it in the same way.
struct Export {
  Port port;
  std::string extension;
  bool keepFormulas = false;
  bool keepCrop = false;

  bool operator==(const Export&) const = default;
};

struct Project {
  Document document;
  std::vector<Export> exports;
  /// How the window shows each tab; only it reads these.
  std::map<NodeId, Json> views;
  NodeId current{};
  /// With a host, the paths of its data are that machine's.
  Remote remote;
  /// Of an autosaved copy: the file that it is of, if any.
  std::filesystem::path copyOf;
  /// It tells what that file held when the work on it began, so that another window's save is noticed.
  std::string checksumOfOriginal;
};

/// As it would be saved at `path`, to which the paths in it are relative.
std::string projectText(const Project& project, const std::filesystem::path& path);

/// Throws Error with the file's name and the cause.
Project readProject(const std::filesystem::path& path);
/// Does the same for the text of a file at `path` on another machine, whose links cannot be followed here.
Project parseProject(std::string_view text, const std::filesystem::path& path);

/// Gives the text of the file if it is a project that was saved while the window worked on a server.
std::optional<std::string> textOfRemoteProject(const std::filesystem::path& path);

}  // namespace warplens::model
