#include "app/io/volumes/watched_file.hpp"

#include <system_error>

#include "base/error.hpp"

namespace warplens::io {

WatchedFile::WatchedFile(const Executor& executor, const std::filesystem::path& path)
    : executor_(&executor),
      size_(static_cast<Index>(std::filesystem::file_size(path))),
      buffer_(std::size_t{1} << 20),
      file_(std::fopen(path.c_str(), "rb")) {
  if (file_) watched_.reset(fopencookie(this, "rb", {.read = read, .seek = seek}));
  if (!watched_) throw Error(std::generic_category().message(errno));
  std::setvbuf(get(), buffer_.data(), _IOFBF, buffer_.size());
}

ssize_t WatchedFile::read(void* self, char* to, std::size_t bytes) {
  const auto& watcher = *static_cast<WatchedFile*>(self);
  try {
    watcher.executor_->report("Reading", ftello(watcher.file_.get()), watcher.size_);
  } catch (...) {
    return -1;  // No exception may pass through the C library; the caller checks for a stop.
  }
  return static_cast<ssize_t>(std::fread(to, 1, bytes, watcher.file_.get()));
}

int WatchedFile::seek(void* self, off64_t* offset, int whence) {
  std::FILE* const file = static_cast<WatchedFile*>(self)->file_.get();
  if (fseeko(file, *offset, whence) != 0) return -1;
  *offset = ftello(file);
  return 0;
}

}  // namespace warplens::io
