#include "compute/core/host_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <format>
#include <fstream>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/core/cgroup.hpp"
#include "compute/core/reclaimer.hpp"

namespace warplens {
namespace {

constexpr Index unlimited = std::numeric_limits<Index>::max();

std::atomic<Index> hostLimit = unlimited;
std::atomic<Index> hostBytesInUse = 0;

OutOfMemory notEnoughMemory(Index bytes) {
  return OutOfMemory{std::format("there is not enough memory for {}", formatBytes(bytes))};
}

/// What other programs leave, by the kernel's estimate.
Index availableMemory() {
  std::ifstream figures("/proc/meminfo");
  Index kibibytes = 0;
  for (std::string word; figures >> word;) {
    if (word == "MemAvailable:" && figures >> kibibytes) return kibibytes << 10;
  }
  return unlimited;
}

bool hostHasRoomFor(Index bytes) {
  constexpr Index worthAskingTheKernel = Index{256} << 20;
  return bytes < hostMemory() - hostBytesInUse &&
         (bytes < worthAskingTheKernel || bytes < std::min(availableMemory(), cgroupMemory().available));
}

Buffer<std::byte> mapPages(int descriptor, Index offset, Index bytes, int protection) {
  const Index lead = offset % sysconf(_SC_PAGE_SIZE);
  void* pages = mmap(nullptr, lead + bytes, protection, MAP_SHARED, descriptor, offset - lead);
  if (pages == MAP_FAILED) throw notEnoughMemory(bytes);
  return {{static_cast<std::byte*>(pages) + lead, [=](void* /*data*/) { munmap(pages, lead + bytes); }},
          bytes,
          Device::cpu};
}

}  // namespace

Index hostMemory() {
  static const Index allowed =
      std::min(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE), cgroupMemory().limit);
  return std::min(allowed, hostLimit.load());
}

void limitHostMemory(std::optional<Index> bytes) {
  hostLimit = bytes.value_or(unlimited);
}

Index hostMemoryInUse() {
  return hostBytesInUse;
}

void requireHostMemory(Index bytes) {
  if (bytes < 0 || bytes >= hostMemory()) throw notEnoughMemory(bytes);
}

std::shared_ptr<void> claimHostMemory(Index bytes) {
  requireHostMemory(bytes);
  while (!hostHasRoomFor(bytes)) {
    if (!Reclaimer::releaseSome(Device::cpu)) throw notEnoughMemory(bytes);
  }
  hostBytesInUse += bytes;
  return {nullptr, [bytes](void* /*none*/) { hostBytesInUse -= bytes; }};
}

std::shared_ptr<void> allocateHostBytes(Index bytes) {
  std::shared_ptr<void> claim = claimHostMemory(bytes);
  constexpr Index cacheLine = 64;
  constexpr Index hugePage = Index{2} << 20;
  const Index alignment = bytes >= 2 * hugePage ? hugePage : cacheLine;
  const Index padded = (bytes / alignment + 1) * alignment;
  void* memory = std::aligned_alloc(alignment, padded);
  if (memory == nullptr) throw notEnoughMemory(bytes);

  // With small pages, faulting a fresh buffer in costs more than most passes over it.
  if (alignment == hugePage) madvise(memory, padded, MADV_HUGEPAGE);
  return {memory, [claim = std::move(claim)](void* unused) { std::free(unused); }};
}

bool crowdsHostMemory(Index bytes) {
  // Analyses need about twice their input again. A small file is never worth mapping.
  return bytes > hostMemory() / 1024 && bytes > hostMemory() / 3 - hostBytesInUse;
}

Buffer<std::byte> mapFile(int descriptor, Index offset, Index bytes) {
  return mapPages(descriptor, offset, bytes, PROT_READ);
}

Buffer<std::byte> roomForInput(Index bytes) {
  if (!crowdsHostMemory(bytes)) return hostBuffer<std::byte>(bytes);
  // Not /tmp, which is often in memory itself.
  const char* named = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  const char* folder = named != nullptr ? named : "/var/tmp";
  const int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const std::shared_ptr<void> closer(nullptr, [descriptor](void* /*none*/) { close(descriptor); });
  // Reserved now, since a full disk would otherwise end the program at a write to the mapping.
  if (descriptor < 0 || posix_fallocate(descriptor, 0, bytes) != 0) {
    if (hostHasRoomFor(bytes)) return hostBuffer<std::byte>(bytes);
    throw OutOfMemory(std::format("there is no room for {}, in memory or in {}", formatBytes(bytes), folder));
  }
  return mapPages(descriptor, 0, bytes, PROT_READ | PROT_WRITE);
}

}  // namespace warplens
