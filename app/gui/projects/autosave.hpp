#pragma once

#include <QLockFile>
#include <memory>

#include "app/project/saved/project.hpp"

namespace warplens::gui {

/// A copy of unsaved work, in the user's data folder. Its lock shows that the program which wrote it still
/// runs.
class Autosave {
 public:
  Autosave();

  /// The newest that no running program has, or null.
  static std::unique_ptr<Autosave> findAbandoned();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Unless it is as it was. Throws Error.
  void write(const project::Project& project);
  void discard();

 private:
  explicit Autosave(const QString& path);

  std::filesystem::path path_;
  QLockFile lock_;
  std::string written_;
};

}  // namespace warplens::gui
