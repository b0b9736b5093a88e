// The loop behind sums of floats. It gives a rule many rows at once, since a ReproducibleSum adds a packet
// of terms far faster than it adds each alone.
#pragma once

#include "compute/backend/loops.hpp"
#include "compute/core/batch.hpp"

namespace warplens {

/// A rule for `reduce` whose element is that many batches.
template <class Rule, int Batches = 1>
struct Summing {
  using Value = Rule::Value;

  Rule rule;

  WARPLENS_HD void operator()(Index element, Value& total) const {
    Packet<std::remove_cvref_t<decltype(rule(element)[0])>, Batches * batchSize> terms;
    for (int batch = 0; batch < Batches; ++batch) {
      const auto ofBatch = rule(element * Batches + batch);
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) terms[batch * batchSize + row] = ofBatch[row];
    }
    if constexpr (requires { rule.add(terms, total); }) {
      rule.add(terms, total);
    } else {
      total.add(terms);
    }
  }
};

/// `rule(batch)` gives a Batch of terms, which past the last row must be ones that change nothing. A packet
/// of them is added to a `Rule::Value` by `rule.add(terms, value)`, or else by `value.add(terms)`.
/// A .cu file names the rule with WARPLENS_GPU_REDUCE(Summing<Rule>).
template <class Rule>
Rule::Value sumRows(const Executor& executor, Index rows, const Rule& rule) {
  executor.checkStop();
  const auto ofAllShards = [&](const std::vector<typename Rule::Value>& partials) {
    return executor.shards().merged(mergeAll(partials));
  };
  if (rows == 0) return ofAllShards({});
  if (executor.onGpu())
    return ofAllShards(cuda::reduceToPartials(executor, batchesOf(rows), Summing<Rule>{rule}));
  // A packet is long on the CPU, where adding across a vector's lanes at its end is dear.
  constexpr int batches = 32;
  constexpr Index rowsAtOnce = Index{batches} * batchSize;
  return ofAllShards(cpu::reduceToPartials(executor, divideUp(rows, rowsAtOnce), Summing<Rule, batches>{rule},
                                           cpu::chunkSize / rowsAtOnce));
}

}  // namespace warplens
