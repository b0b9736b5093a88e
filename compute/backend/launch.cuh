// Launch shapes for grid-stride kernels.
#pragma once

#include <algorithm>

#include "compute/backend/check.cuh"
#include "compute/backend/gpu.hpp"

namespace warplens::cuda {

inline constexpr int lanesPerWarp = 32;
inline constexpr unsigned allLanes = ~0U;
inline constexpr int blockSize = 256;

/// Shared memory that every supported card gives a block without being asked.
inline constexpr Index sharedBytesLimit = Index{48} << 10;

__device__ inline Index threadIndex() {
  return Index{blockIdx.x} * blockDim.x + threadIdx.x;
}

__device__ inline Index threadCount() {
  return Index{gridDim.x} * blockDim.x;
}

/// Blocks for a thread an element, at least one and at most `limit`.
inline unsigned blocksFor(Index count, Index limit, int threads = blockSize) {
  return static_cast<unsigned>(std::clamp<Index>(divideUp(count, threads), 1, limit));
}

/// As many blocks as the card runs at once: for kernels that pay to set up and flush shared memory.
template <class Kernel>
unsigned residentBlocks(Kernel kernel, Index count, Index sharedBytes, int threads = blockSize) {
  int perMultiprocessor = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perMultiprocessor, kernel, threads, sharedBytes));
  return blocksFor(count, Index{std::max(perMultiprocessor, 1)} * gpu().multiprocessors, threads);
}

/// How many copies of a table of counters a block keeps in shared memory, so that lanes which hit the same
/// slot do not queue: a power of two up to one a lane, or 0 if even one is too large.
inline int replicasFor(Index tableBytes) {
  constexpr Index comfortableBytes = Index{32} << 10;
  if (tableBytes > sharedBytesLimit) return 0;
  int replicas = lanesPerWarp;
  while (replicas > 1 && replicas * tableBytes > comfortableBytes) replicas /= 2;
  return replicas;
}

__device__ inline void addToTotal(Index* total, Index amount) {
  atomicAdd(reinterpret_cast<unsigned long long*>(total), static_cast<unsigned long long>(amount));
}

}  // namespace warplens::cuda
