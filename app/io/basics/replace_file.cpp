#include "app/io/basics/replace_file.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <format>
#include <fstream>

#include "app/io/basics/errors.hpp"
#include "app/io/basics/names.hpp"
#include "app/io/basics/zarr_folder.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

/// A signal handler can take no lock, so each write claims one of these for the name of its part file.
std::array<std::atomic<const char*>, 64> partFileNames;

/// A signal handler cannot walk through a folder itself. It does not wait either, since other threads would
/// go on writing there meanwhile.
void removeFolderFromHandler(const char* name) {
  const std::array<const char*, 5> arguments{"rm", "-rf", "--", name, nullptr};
  posix_spawnp(nullptr, "rm", nullptr, nullptr, const_cast<char* const*>(arguments.data()), environ);
}

/// Gives the cause of a failure, or 0. Some file systems cannot sync, which is no fault of the write.
int syncToDisk(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return errno;
  const int cause = fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
  close(descriptor);
  return cause;
}

/// Without this, a power cut could leave the new name on an empty file.
void requireOnDisk(const std::filesystem::path& path) {
  if (const int cause = syncToDisk(path); cause != 0) throw Error(std::generic_category().message(cause));
}

/// Through a link, it is what is pointed to that is replaced.
std::filesystem::path targetOf(const std::filesystem::path& path) {
  std::filesystem::path target = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  if (!std::filesystem::is_directory(target.parent_path())) throw Error("its folder does not exist");
  if (isWriteProtected(target)) throw Error("it is write-protected");
  return target;
}

std::filesystem::path partBeside(const std::filesystem::path& target, const std::filesystem::path& path) {
  static std::atomic<int> serial = 0;
  return target.parent_path() / std::format(".part-{}-{}-{}", getpid(), ++serial, path.filename().string());
}

/// Labels, tables and further images are groups within a Zarr. They are separate work, which would be lost.
void requireNoGroupsWithin(const std::filesystem::path& zarr) {
  for (const std::filesystem::path& inner : std::filesystem::directory_iterator(zarr)) {
    const bool isLabels = inner.filename() == "labels" && is_directory(inner) && !is_empty(inner);
    if (isLabels || (isZarrFolder(inner) && !ZarrNode::open(inner).isArray())) {
      throw Error(
          std::format("replacing it would also delete its folder \"{}\"; move or delete that first, or "
                      "choose another name",
                      inner.filename().string()));
    }
  }
}

void exchangeFolders(const std::filesystem::path& part, const std::filesystem::path& target) {
  if (renameat2(AT_FDCWD, part.c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) == 0) return;
  // Network file systems cannot do it in one step. This name is none that is cleared away after a crash.
  const std::filesystem::path earlier = part.native() + ".earlier";
  rename(target, earlier);
  std::error_code failure;
  rename(part, target, failure);
  rename(earlier, failure ? target : part);
  if (failure) throw Error(failure.message());
}

}  // namespace

PartFile::PartFile(std::filesystem::path path)
    : path_(std::move(path)),
      slot_(std::ranges::find_if(partFileNames, [this](std::atomic<const char*>& slot) {
        const char* free = nullptr;
        return slot.compare_exchange_strong(free, path_.c_str());
      })) {}

PartFile::~PartFile() {
  std::error_code ignored;
  remove_all(path_, ignored);
  if (slot_ != partFileNames.end()) *slot_ = nullptr;
}

std::filesystem::path makePrivateFolder(const std::string& prefix, std::filesystem::path within) {
  if (within.empty())
    within = naming("cannot use the temporary folder", [] { return std::filesystem::temp_directory_path(); });
  std::string folder = within / (prefix + "XXXXXX");
  if (mkdtemp(folder.data()) == nullptr) {
    throw Error(std::format("cannot make a folder in {}: {}", within.string(),
                            std::generic_category().message(errno)));
  }
  return folder;
}

void requireFolderOnDisk(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) requireOnDisk(entry);
  requireOnDisk(folder);
}

void replaceFile(const std::filesystem::path& path,
                 const std::function<void(const std::filesystem::path&)>& write) {
  naming("cannot write " + path.string(), [&] {
    const std::filesystem::path target = targetOf(path);
    const PartFile part(partBeside(target, path));
    write(part.path());
    requireOnDisk(part.path());
    if (std::filesystem::is_regular_file(target))
      std::filesystem::permissions(part.path(), std::filesystem::status(target).permissions());
    std::filesystem::rename(part.path(), target);
    syncToDisk(target.parent_path());  // Both the earlier file and the new one are whole, should this fail.
  });
}

void replaceZarrFolder(const std::filesystem::path& path,
                       const std::function<void(const std::filesystem::path&)>& write) {
  naming("cannot write " + path.string(), [&] {
    const std::filesystem::path target = targetOf(path);
    if (exists(target) && !isZarrFolder(target) && !(is_directory(target) && is_empty(target)))
      throw Error("something that is no Zarr has this name, and is not replaced");
    if (exists(target)) requireNoGroupsWithin(target);
    const PartFile part(partBeside(target, path));
    write(part.path());
    requireFolderOnDisk(part.path());
    if (isZarrFolder(target)) {
      permissions(part.path(), status(target).permissions());
      exchangeFolders(part.path(), target);
    } else {
      rename(part.path(), target);
    }
    syncToDisk(target.parent_path());
  });
}

void writeText(const std::filesystem::path& path, std::string_view text) {
  replaceFile(path, [text](const std::filesystem::path& temporary) {
    std::ofstream file(temporary, std::ios::binary);
    file << text;
    file.close();
    if (!file) throw Error(std::generic_category().message(errno));
  });
}

void removePartFilesOf(int process, const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path folder = weakly_canonical(absolute(path), ignored).parent_path();
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(std::format(".part-{}-", process)) && name.ends_with(path.filename().native()))
      remove_all(entry.path(), ignored);
  }
}

bool isWriteProtected(const std::filesystem::path& path) {
  using enum std::filesystem::perms;
  std::error_code absent;
  const std::filesystem::file_status found = status(path, absent);
  // The system lets root write to anything, but the mark is meant for root too.
  return (is_regular_file(found) || isZarrFolder(path)) &&
         ((found.permissions() & (owner_write | group_write | others_write)) == none ||
          access(path.c_str(), W_OK) != 0);
}

void removePartFiles() {
  for (const std::atomic<const char*>& slot : partFileNames) {
    if (const char* name = slot; name != nullptr && unlink(name) != 0 && errno == EISDIR)
      removeFolderFromHandler(name);
  }
}

}  // namespace warplens::io
