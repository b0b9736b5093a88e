#pragma once

#include <QLockFile>
#include <future>
#include <memory>

#include "app/model/project/project.hpp"

namespace warplens::gui {

/// A copy of unsaved work, in the user's data folder. Its lock shows that the program which wrote it still
/// runs.
class Autosave {
 public:
  Autosave();

  /// The newest that no running program has, or null.
  static std::unique_ptr<Autosave> findAbandoned();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Writes on another thread, since a busy disk may take seconds to sync. It does nothing if the copy is as
  /// it was, or is still being written.
  void startWriting(const model::Project& project);
  void finishWriting();
  /// It says why the last finished write failed, and is empty if it did not.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  void discard();

 private:
  explicit Autosave(const QString& path);

  std::filesystem::path path_;
  QLockFile lock_;
  std::string written_;
  std::string problem_;
  std::future<void> writing_;
};

}  // namespace warplens::gui
