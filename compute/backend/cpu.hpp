// The CPU's threads, behind a header that needs no TBB.
#pragma once

#include <functional>
#include <vector>

#include "compute/backend/executor.hpp"

/// Compiles a hot function for several instruction sets; the loader picks the best that the machine has. It
/// does that before a sanitizer has started.
#if defined(__clang__) || defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
#define WARPLENS_VECTORIZED
#else
#define WARPLENS_VECTORIZED \
  [[gnu::flatten, gnu::target_clones("default", "arch=x86-64-v3", "arch=x86-64-v4")]]
#endif

namespace warplens::cpu {

/// Elements in a chunk of light work: enough to hide the scheduling, few enough to stop promptly.
inline constexpr Index chunkSize = 16'384;

int threadCount();

/// Calls `work(begin, end)` for each `step` elements of [0, count), on all cores, whatever the executor's
/// device. Throws Cancelled between chunks.
void forChunks(const Executor& executor, Index count, Index step,
               const std::function<void(Index, Index)>& work);

/// Integer sums that one thread owns.
struct Sums {
  Index* slots;

  void add(Index slot, Index amount) const { slots[slot] += amount; }
};

/// Calls `work(begin, end, sums)` for each `step` elements with `slots` sums of its own, and adds those up.
std::vector<Index> tallyChunks(const Executor& executor, Index count, Index slots,
                               const std::function<void(Index, Index, Sums)>& work, Index step = chunkSize);

}  // namespace warplens::cpu
