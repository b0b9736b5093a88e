#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <vector>

#include "compute/backend/executor.hpp"

namespace warplens::io {

/// A FILE for C libraries that read a whole volume in one call. It reports progress, and once a stop is
/// requested it fails, so that the call returns.
class WatchedFile {
 public:
  WatchedFile(const Executor& executor, const std::filesystem::path& path);
  WatchedFile(const WatchedFile&) = delete;
  WatchedFile& operator=(const WatchedFile&) = delete;
  ~WatchedFile() = default;

  [[nodiscard]] std::FILE* get() const { return watched_.get(); }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  static ssize_t read(void* self, char* to, std::size_t bytes);
  static int seek(void* self, off64_t* offset, int whence);

  const Executor* executor_;
  Index size_;
  std::vector<char> buffer_;
  std::unique_ptr<std::FILE, Close> file_;
  std::unique_ptr<std::FILE, Close> watched_;
};

}  // namespace warplens::io
