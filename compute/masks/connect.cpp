#include "compute/masks/connect.hpp"

#include <utility>

#include "compute/backend/loops.hpp"
#include "compute/masks/connect_rules.hpp"

namespace warplens {
namespace {

RunIndex indexRuns(const Executor& executor, const Mask& mask) {
  const Index words = mask.words.size();
  RunIndex runs{mask, executor.allocate<segmenting::Word>(words), executor.allocate<Index>(words)};
  forEach(executor, words, segmenting::FindStarts{runs.view()});
  runs.count = exclusiveSum(executor, runs.earlier);
  return runs;
}

/// Gives the parents of the forest in which touching runs share a root. `seeds` may have no words.
template <class Node>
Buffer<Node> joinRuns(const Executor& executor, const RunIndex& runs, const Mask& seeds,
                      Connectivity connectivity) {
  auto parents = executor.allocate<Node>(runs.count + 1, MemoryUse::scratch);
  const Forest<Node> forest{parents.data()};
  forEach(executor, parents.size(), segmenting::PlantRuns<Node>{forest});
  forEach(executor, seeds.words.size(),
          segmenting::MarkStrongRuns<Node>{runs.view(), seeds.words.data(), forest});
  forEach(executor, runs.starts.size(),
          segmenting::JoinRuns<Node>{runs.view(), reachOf(connectivity), forest});
  return parents;
}

template <class Node>
Mask keepSeeded(const Executor& executor, const RunIndex& runs, const Mask& seeds,
                Connectivity connectivity) {
  const auto parents = joinRuns<Node>(executor, runs, seeds, connectivity);
  Mask kept = Mask::allocate(executor, seeds.shape);
  forEach(executor, kept.words.size(),
          segmenting::KeepStrongRuns<Node>{runs.view(), {parents.data()}, kept.words.data()});
  return kept;
}

template <class Node>
Labeling labelRuns(const Executor& executor, const RunIndex& runs, Connectivity connectivity) {
  const auto parents = joinRuns<Node>(executor, runs, {}, connectivity);
  const Forest<Node> forest{parents.data()};
  const auto roots = executor.allocate<Index>(runs.starts.size());
  const auto labels = executor.allocate<Node>(parents.size());
  forEach(executor, roots.size(), segmenting::NumberRoots<Node>{runs.view(), forest, roots.data(), nullptr});
  const Index count = exclusiveSum(executor, roots);
  forEach(executor, roots.size(),
          segmenting::NumberRoots<Node>{runs.view(), forest, roots.data(), labels.data()});
  forEach(executor, labels.size(), segmenting::LabelRuns<Node>{forest, labels.data()});
  return {runs, {labels.template as<std::byte>(), sizeof(Node) == 8}, count};
}

bool fits32Bits(const RunIndex& runs) {
  return std::in_range<std::uint32_t>(runs.count);
}

}  // namespace

Mask connectedTo(const Executor& executor, const Mask& seeds, const Mask& mask, Connectivity connectivity) {
  const RunIndex runs = indexRuns(executor, mask);
  return (fits32Bits(runs) ? keepSeeded<std::uint32_t> : keepSeeded<std::uint64_t>)(executor, runs, seeds,
                                                                                    connectivity);
}

Labeling labelComponents(const Executor& executor, const Mask& mask, Connectivity connectivity) {
  const RunIndex runs = indexRuns(executor, mask);
  return (fits32Bits(runs) ? labelRuns<std::uint32_t> : labelRuns<std::uint64_t>)(executor, runs,
                                                                                  connectivity);
}

}  // namespace warplens
