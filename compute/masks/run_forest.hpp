// The components of one slab or block. Nothing here is collective.
#pragma once

#include "compute/backend/loops.hpp"
#include "compute/masks/connect.hpp"
#include "compute/masks/connect_rules.hpp"

namespace warplens::segmenting {

inline RunIndex indexRuns(const Executor& executor, const Mask& mask) {
  RunIndex runs = RunIndex::allocate(executor, mask);
  forEach(executor, mask.words.size(), FindStarts{runs.view()});
  runs.count = exclusiveSum(executor, runs.earlier);
  return runs;
}

/// Gives the parents of the forest in which touching runs share a root. `seeds` may have no words.
template <class Node>
Buffer<Node> joinRuns(const Executor& executor, const RunIndex& runs, const Mask& seeds,
                      Connectivity connectivity) {
  auto parents = executor.allocate<Node>(runs.count + 1, MemoryUse::scratch);
  const Forest<Node> forest{parents.data()};
  forEach(executor, parents.size(), PlantRuns<Node>{forest});
  forEach(executor, seeds.words.size(), MarkStrongRuns<Node>{runs.view(), seeds.words.data(), forest});
  forEach(executor, runs.starts.size(), JoinRuns<Node>{runs.view(), reachOf(connectivity), forest});
  return parents;
}

}  // namespace warplens::segmenting
