// Writing a file so that the earlier one stays whole until the new one is.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>

namespace warplens::io {

/// Removes a file or a folder unless it has been renamed, even if a signal ends the program.
class PartFile {
 public:
  explicit PartFile(std::filesystem::path path);
  PartFile(const PartFile&) = delete;
  PartFile& operator=(const PartFile&) = delete;
  ~PartFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::atomic<const char*>* slot_;
};

/// Makes a new folder that only the user can enter, by default among the temporary files. Throws Error.
std::filesystem::path makePrivateFolder(const std::string& prefix, std::filesystem::path within = {});

/// Flushes a folder and all that is in it to the disk. Throws Error with the cause.
void requireFolderOnDisk(const std::filesystem::path& folder);

/// Has `write` make a hidden part file whose name ends as `path` does, flushes that to the disk, and renames
/// it. Throws Error if the file at `path` is write-protected, which a rename would not heed.
void replaceFile(const std::filesystem::path& path,
                 const std::function<void(const std::filesystem::path&)>& write);

/// Does the same for a folder, which `write` is to make. Throws Error if anything but a Zarr or an empty
/// folder is at `path`, or if that Zarr holds labels or other groups.
void replaceZarrFolder(const std::filesystem::path& path,
                       const std::function<void(const std::filesystem::path&)>& write);

/// Replaces the file in that way with these bytes.
void writeText(const std::filesystem::path& path, std::string_view text);

/// Removes what a process that was killed has left of its attempt to replace `path`.
void removePartFilesOf(int process, const std::filesystem::path& path);

/// It is false if there is no such file.
bool isWriteProtected(const std::filesystem::path& path);

/// Removes the part files that are being written, just before the program ends. A signal handler may call
/// this.
void removePartFiles();

}  // namespace warplens::io
