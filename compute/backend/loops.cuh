// The GPU side of loops.hpp. A .cu file names each rule once, with a macro from the end of this file.
#pragma once

#include <cub/block/block_reduce.cuh>

#include "compute/backend/block_sums.cuh"
#include "compute/backend/loops.hpp"
#include "compute/backend/quirks.hpp"

namespace warplens::cuda {

/// Left to itself, the compiler gives a large rule so many registers that too few loads are under way. Such a
/// rule declares `boundByMemory`, and its rare paths spill instead.
template <class Rule>
inline constexpr int leastBlocks = requires { requires Rule::boundByMemory; } ? 4 : 0;

/// Calls `launch(begin, end)` for all of [0, parts) at once, unless memory is spilled. A pass may then take
/// seconds, so it is made in shares of about 16 million of the `count` calls, and can be stopped between
/// them.
template <class Launch>
void launchInShares(const Executor& executor, Index count, Index parts, Index leastShare,
                    const Launch& launch) {
  const Index shares = memorySpilled() > 0 ? divideUp(count, Index{1} << 24) : 1;
  const Index share = std::max(divideUp(parts, shares), leastShare);
  for (Index begin = 0; begin < parts; begin += share) {
    if (begin > 0) {
      executor.finish();
      executor.checkStop();
    }
    launch(begin, std::min(parts, begin + share));
    checkLaunch();
  }
}

/// Divides [0, count) as spilled memory and a watchdog call for.
template <class Launch>
void launchInRanges(const Executor& executor, Index count, Index cost, const Launch& launch) {
  launchInShares(executor, count, count, 1, [&](Index first, Index last) {
    launchPaced(executor, last - first, cost,
                [&](Index begin, Index end) { launch(first + begin, first + end); });
  });
}

template <class Rule>
__global__ __launch_bounds__(blockSize, leastBlocks<Rule>) void forEachKernel(Index begin, Index end,
                                                                              Rule rule) {
  for (Index i = begin + threadIndex(); i < end; i += threadCount()) rule(i);
}

template <class Rule>
void forEach(const Executor& executor, Index count, const Rule& rule, Index cost) {
  constexpr Index maxBlocks = 1 << 16;
  launchInRanges(executor, count, cost, [&](Index begin, Index end) {
    forEachKernel<<<blocksFor(end - begin, maxBlocks), blockSize, 0, executor.stream()>>>(begin, end, rule);
  });
}

/// What one launch of a reduction does: some of the `blocks`, from `firstBlock` on, for the elements from
/// `begin` to `end`. A thread adds up the same values in the same order, however the work is divided.
template <class Value>
struct ReductionShare {
  unsigned firstBlock;
  unsigned blocks;
  Index begin;
  Index end;
  /// Each thread keeps its value here between launches. It is null if one launch has all the elements.
  Value* carried;
};

template <class Rule>
__global__ __launch_bounds__(blockSize,
                             leastBlocks<Rule>) void reduceKernel(ReductionShare<typename Rule::Value> share,
                                                                  Rule rule, typename Rule::Value* partials) {
  using Value = Rule::Value;
  const Index thread = Index{share.firstBlock} * blockSize + threadIndex();
  const Index stride = Index{share.blocks} * blockSize;
  Value value{};
  Index i = thread;
  if (share.begin > 0) {
    value = share.carried[thread];
    i += divideUp(share.begin - thread, stride) * stride;
  }
  for (; i < share.end; i += stride) rule(i, value);
  if (share.carried != nullptr) share.carried[thread] = value;
  const Value ofBlock =
      cub::BlockReduce<Value, blockSize>().Reduce(value, [](Value left, const Value& right) {
        left.merge(right);
        return left;
      });
  if (threadIdx.x == 0) partials[share.firstBlock + blockIdx.x] = ofBlock;
}

template <class Rule>
std::vector<typename Rule::Value> reduceToPartials(const Executor& executor, Index count, const Rule& rule) {
  constexpr Index maxBlocks = 2048;  // The same on every card, since it decides how float sums round.
  const unsigned blocks = blocksFor(count, maxBlocks);
  using Value = Rule::Value;
  const auto partials = executor.allocate<Value>(blocks);
  Buffer<Value> carried;
  constexpr Index blocksToFillTheBus = 128;
  launchInShares(executor, count, blocks, blocksToFillTheBus, [&](Index firstBlock, Index endBlock) {
    launchPaced(executor, count, 1, [&](Index begin, Index end) {
      if (end < count && carried.size() == 0)
        carried = executor.allocate<Value>(Index{blocks} * blockSize, MemoryUse::scratch);
      const ReductionShare<Value> share{static_cast<unsigned>(firstBlock), blocks, begin, end,
                                        carried.data()};
      reduceKernel<<<static_cast<unsigned>(endBlock - firstBlock), blockSize, 0, executor.stream()>>>(
          share, rule, partials.data());
    });
  });
  return executor.download(partials);
}

template <class Rule>
__global__ __launch_bounds__(blockSize) void tallyKernel(Totals totals, Index begin, Index end, Rule rule) {
  const BlockSums sums(totals);
  for (Index i = begin + threadIndex(); i < end; i += threadCount()) rule(i, sums);
  sums.flush();
}

template <class Rule>
std::vector<Index> tally(const Executor& executor, Index count, Index slots, const Rule& rule) {
  const auto sums = executor.filled<Index>(slots);
  launchInRanges(executor, count, 1, [&](Index begin, Index end) {
    launchSumming(executor.stream(), tallyKernel<Rule>, end - begin, Totals(sums.data(), slots), begin, end,
                  rule);
  });
  return executor.download(sums);
}

}  // namespace warplens::cuda

// Use these inside namespace warplens::cuda.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define WARPLENS_GPU_FOR_EACH(Rule) template void forEach(const Executor&, Index, const Rule&, Index)
#define WARPLENS_GPU_REDUCE(Rule) \
  template std::vector<Rule::Value> reduceToPartials(const Executor&, Index, const Rule&)
#define WARPLENS_GPU_TALLY(Rule) template std::vector<Index> tally(const Executor&, Index, Index, const Rule&)
// NOLINTEND(bugprone-macro-parentheses)
