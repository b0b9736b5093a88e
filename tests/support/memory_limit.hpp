#pragma once

#include "compute/backend/gpu_memory.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::test {

/// While it lives, the host has only that many bytes beyond those in use.
class MemoryLimit {
 public:
  explicit MemoryLimit(Index bytes) {
    cuda::trimSpilled();
    limitHostMemory(hostMemoryInUse() + bytes);
  }
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
  ~MemoryLimit() { limitHostMemory({}); }
};

}  // namespace warplens::test
