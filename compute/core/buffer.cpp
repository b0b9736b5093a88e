#include "compute/core/buffer.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <format>

#include "compute/core/error.hpp"
#include "compute/core/format.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens {

namespace {

Error notEnoughMemory(Index bytes) {
  return Error{std::format("there is not enough memory for {}", formatBytes(bytes))};
}

}  // namespace

Index hostMemory() {
  static const Index physical = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE);
  return physical;
}

void requireHostMemory(Index bytes) {
  if (bytes < 0 || bytes >= hostMemory()) throw notEnoughMemory(bytes);
}

std::shared_ptr<void> allocateHostBytes(Index bytes) {
  constexpr Index cacheLine = 64;
  constexpr Index hugePage = Index{2} << 20;
  const Index alignment = bytes >= 2 * hugePage ? hugePage : cacheLine;
  const Index padded = (bytes / alignment + 1) * alignment;

  requireHostMemory(bytes);
  void* memory = std::aligned_alloc(alignment, padded);
  if (memory == nullptr) throw notEnoughMemory(bytes);

  // With small pages, faulting a fresh buffer in costs more than most passes over it.
  if (alignment == hugePage) madvise(memory, padded, MADV_HUGEPAGE);
  return {memory, std::free};
}

}  // namespace warplens
