// The CUDA runtime, behind a header that needs no CUDA.
#pragma once

#include <memory>
#include <string>

#include "compute/core/portable.hpp"

struct CUstream_st;

namespace warplens::cuda {

struct Gpu {
  /// Why no GPU can be used; empty if one can, and only then is the rest filled in.
  std::string problem;
  std::string name;
  Index memory = 0;
  int multiprocessors = 0;
  /// The most that a block can ask for.
  Index sharedBytes = 0;

  [[nodiscard]] bool usable() const { return problem.empty(); }
};

/// Looks for a GPU that runs this build's kernels. The first call can take a second; later ones are free.
const Gpu& gpu();

using Stream = std::shared_ptr<CUstream_st>;

Stream createStream();

/// Memory from the pool, freed in the order of `stream`. Throws Error if the card is full.
std::shared_ptr<void> allocate(const Stream& stream, Index bytes);

/// Queues a copy between any two places, host or device.
void copy(const Stream& stream, void* to, const void* from, Index bytes);
void fill(const Stream& stream, void* to, std::uint8_t byte, Index bytes);
void synchronize(const Stream& stream);

Index memoryInUse();
/// The most that was in use since the call before.
Index takePeakMemory();

/// Gives what the pool holds in reserve back to other programs.
void trimPool();

}  // namespace warplens::cuda
