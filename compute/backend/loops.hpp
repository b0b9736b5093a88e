// The three loops that run a rule on either back end. A rule is a small struct with a WARPLENS_HD call
// operator. Its GPU loop is compiled by one line in a .cu file (see loops.cuh), so that the algorithms
// themselves are plain C++.
#pragma once

#include <vector>

#include "compute/backend/cpu.hpp"
#include "compute/backend/executor.hpp"
#include "compute/backend/usual_case.hpp"

namespace warplens {

namespace cuda {

template <class Rule>
void forEach(const Executor& executor, Index count, const Rule& rule, Index cost);

template <class Rule>
std::vector<typename Rule::Value> reduceToPartials(const Executor& executor, Index count, const Rule& rule);

template <class Rule>
std::vector<Index> tally(const Executor& executor, Index count, Index slots, const Rule& rule);

}  // namespace cuda

namespace cpu {

/// The rule is taken by value, so the compiler knows that no store in the loop changes it.
template <class Rule, class... Extra>
WARPLENS_VECTORIZED void runChunk(Rule rule, Index begin, Index end, Extra&... extra) {
  for (Index i = begin; i < end; ++i) rule(i, extra...);
}

/// The value is local, so the compiler knows that no load in the loop reads it.
template <class Rule>
WARPLENS_VECTORIZED Rule::Value reduceChunk(Rule rule, Index begin, Index end) {
  typename Rule::Value value{};
  for (Index i = begin; i < end; ++i) rule(i, value);
  return value;
}

template <class Rule>
std::vector<typename Rule::Value> reduceToPartials(const Executor& executor, Index count, const Rule& rule,
                                                   Index step = chunkSize) {
  std::vector<typename Rule::Value> partials(divideUp(count, step));
  forChunks(executor, count, step,
            [&](Index begin, Index end) { partials[begin / step] = reduceChunk(rule, begin, end); });
  return partials;
}

}  // namespace cpu

/// Calls `rule(i)` for each i in [0, count), in any order. `cost` is about how many values a call reads, so
/// that few heavy calls are still shared among the CPU's threads, and start gently on a GPU with a watchdog.
template <class Rule>
void forEach(const Executor& executor, Index count, const Rule& rule, Index cost = 1) {
  executor.checkStop();
  if (count == 0) return;
  withUsualCase(rule, [&](const auto& chosen) {
    if (executor.onGpu()) return cuda::forEach(executor, count, chosen, cost);
    cpu::forChunks(executor, count, divideUp(cpu::chunkSize, cost),
                   [&](Index begin, Index end) { cpu::runChunk(chosen, begin, end); });
  });
}

/// Replaces each of this rank's counts with the sum of all ranks' counts in that place.
inline void sumOverShards(const Executor& executor, const Buffer<Index>& counts) {
  if (executor.shards().isAlone()) return;
  const std::vector<Index> sums = executor.shards().sumEach(executor.download(counts));
  executor.copy(counts.data(), sums.data(), counts.size());
}

template <class Value>
Value mergeAll(const std::vector<Value>& partials) {
  Value total{};
  for (const Value& partial : partials) total.merge(partial);
  return total;
}

/// Folds each i into a `Rule::Value` with `rule(i, value)`, and joins values with `value.merge(other)`.
/// The result is that of all shards. The grouping varies with them and the device, so a merge must give the
/// same in any order. Floats are therefore added in a ReproducibleSum.
template <class Rule>
Rule::Value reduce(const Executor& executor, Index count, const Rule& rule) {
  executor.checkStop();
  if (count == 0) return executor.shards().merged(typename Rule::Value{});
  return executor.shards().merged(mergeAll(withUsualCase(rule, [&](const auto& chosen) {
    return executor.onGpu() ? cuda::reduceToPartials(executor, count, chosen)
                            : cpu::reduceToPartials(executor, count, chosen);
  })));
}

/// Gives `slots` integer sums over all shards, to which `rule(i, sums)` adds with `sums.add(slot, amount)`.
template <class Rule>
std::vector<Index> tally(const Executor& executor, Index count, Index slots, const Rule& rule) {
  executor.checkStop();
  if (count > 0 && executor.onGpu())
    return executor.shards().sumEach(cuda::tally(executor, count, slots, rule));
  return executor.shards().sumEach(cpu::tallyChunks(
      executor, count, slots,
      [&](Index begin, Index end, cpu::Sums sums) { cpu::runChunk(rule, begin, end, sums); }));
}

}  // namespace warplens
