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

/// Calls `launch(begin, end)` for all of [0, count) at once, unless a watchdog limits a launch or memory is
/// spilled. A pass over spilled memory may take seconds, so it is made in shares of about 16 million calls,
/// and can be stopped between them.
template <class Launch>
void launchInRanges(const Executor& executor, Index count, Index cost, const Launch& launch) {
  const Index shares = memorySpilled() > 0 ? divideUp(count, Index{1} << 24) : 1;
  const Index share = divideUp(count, shares);
  for (Index first = 0; first < count; first += share) {
    if (first > 0) {
      executor.finish();
      executor.checkStop();
    }
    launchPaced(executor, std::min(share, count - first), cost,
                [&](Index begin, Index end) { launch(first + begin, first + end); });
    checkLaunch();
  }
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

/// Each block has a partial value, which the first launch sets and any later one adds to.
template <class Rule>
__global__ __launch_bounds__(blockSize, leastBlocks<Rule>) void reduceKernel(Index begin, Index end,
                                                                             Rule rule,
                                                                             typename Rule::Value* partials) {
  using Value = Rule::Value;
  Value value{};
  if (begin > 0 && threadIdx.x == 0) value = partials[blockIdx.x];
  for (Index i = begin + threadIndex(); i < end; i += threadCount()) rule(i, value);
  const Value ofBlock =
      cub::BlockReduce<Value, blockSize>().Reduce(value, [](Value left, const Value& right) {
        left.merge(right);
        return left;
      });
  if (threadIdx.x == 0) partials[blockIdx.x] = ofBlock;
}

template <class Rule>
std::vector<typename Rule::Value> reduceToPartials(const Executor& executor, Index count, const Rule& rule) {
  using Value = Rule::Value;
  // A large value is dear to merge and to download, so it gets no more blocks than run at once.
  const unsigned blocks =
      sizeof(Value) > 64 ? residentBlocks(reduceKernel<Rule>, count, 0) : blocksFor(count, 2048);
  const auto partials = executor.allocate<Value>(blocks);
  launchInRanges(executor, count, 1, [&](Index begin, Index end) {
    reduceKernel<<<blocks, blockSize, 0, executor.stream()>>>(begin, end, rule, partials.data());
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
