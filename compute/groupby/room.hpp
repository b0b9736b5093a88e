#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens {

/// Says whether that many more bytes can be had, on the device or spilled.
inline bool fitsInMemory(const Executor& executor, Int128 bytes) {
  const Index onCard =
      executor.onGpu() ? std::max<Index>(0, cuda::budget() / 4 * 3 - cuda::memoryInUse()) : 0;
  return bytes < onCard + hostMemory() - hostMemoryInUse();
}

}  // namespace warplens
