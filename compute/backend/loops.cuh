// The GPU side of loops.hpp. A .cu file names each rule once, with a macro from the end of this file.
#pragma once

#include <cub/block/block_reduce.cuh>

#include "compute/backend/block_sums.cuh"
#include "compute/backend/loops.hpp"

namespace warplens::cuda {

/// Left to itself, the compiler gives a large rule so many registers that too few loads are under way. Such a
/// rule declares `boundByMemory`, and its rare paths spill instead.
template <class Rule>
inline constexpr int leastBlocks = requires { requires Rule::boundByMemory; } ? 4 : 0;

template <class Rule>
__global__ __launch_bounds__(blockSize, leastBlocks<Rule>) void forEachKernel(Index count, Rule rule) {
  for (Index i = threadIndex(); i < count; i += threadCount()) rule(i);
}

template <class Rule>
void forEach(const Executor& executor, Index count, const Rule& rule) {
  constexpr Index maxBlocks = 1 << 16;
  forEachKernel<<<blocksFor(count, maxBlocks), blockSize, 0, executor.stream()>>>(count, rule);
  checkLaunch();
}

template <class Rule>
__global__ __launch_bounds__(blockSize, leastBlocks<Rule>) void reduceKernel(Index count, Rule rule,
                                                                             typename Rule::Value* partials) {
  using Value = Rule::Value;
  Value value{};
  for (Index i = threadIndex(); i < count; i += threadCount()) rule(i, value);

  const Value ofBlock =
      cub::BlockReduce<Value, blockSize>().Reduce(value, [](Value left, const Value& right) {
        left.merge(right);
        return left;
      });
  if (threadIdx.x == 0) partials[blockIdx.x] = ofBlock;
}

template <class Rule>
std::vector<typename Rule::Value> reduceToPartials(const Executor& executor, Index count, const Rule& rule) {
  constexpr Index maxBlocks = 2048;  // The same on every card, since it decides how float sums round.
  const unsigned blocks = blocksFor(count, maxBlocks);
  const auto partials = executor.allocate<typename Rule::Value>(blocks);
  reduceKernel<<<blocks, blockSize, 0, executor.stream()>>>(count, rule, partials.data());
  checkLaunch();
  return executor.download(partials);
}

template <class Rule>
__global__ __launch_bounds__(blockSize) void tallyKernel(Totals totals, Index count, Rule rule) {
  const BlockSums sums(totals);
  for (Index i = threadIndex(); i < count; i += threadCount()) rule(i, sums);
  sums.flush();
}

template <class Rule>
std::vector<Index> tally(const Executor& executor, Index count, Index slots, const Rule& rule) {
  const auto sums = executor.filled<Index>(slots);
  launchSumming(executor.stream(), tallyKernel<Rule>, count, Totals(sums.data(), slots), count, rule);
  return executor.download(sums);
}

}  // namespace warplens::cuda

// Use these inside namespace warplens::cuda.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define WARPLENS_GPU_FOR_EACH(Rule) template void forEach(const Executor&, Index, const Rule&)
#define WARPLENS_GPU_REDUCE(Rule) \
  template std::vector<Rule::Value> reduceToPartials(const Executor&, Index, const Rule&)
#define WARPLENS_GPU_TALLY(Rule) template std::vector<Index> tally(const Executor&, Index, Index, const Rule&)
// NOLINTEND(bugprone-macro-parentheses)
