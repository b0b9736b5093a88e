#include "compute/hysteresis/connect.hpp"

#include <utility>

#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/hysteresis/connect_rules.hpp"

namespace warplens::segmenting {
namespace {

int reachOf(Connectivity connectivity) {
  switch (connectivity) {
    case Connectivity::faces: return 1;
    case Connectivity::edges: return 2;
    case Connectivity::corners: break;
  }
  return 3;
}

template <class Node>
Buffer<Word> connect(const Executor& executor, const Runs& runs, Index nodes, const Word* white, int reach) {
  const auto parents = executor.allocate<Node>(nodes);
  const Forest<Node> forest{parents.data()};
  const Index words = runs.weak.size;
  forEach(executor, nodes, PlantRuns<Node>{forest});
  forEach(executor, words, MarkStrongRuns<Node>{runs, white, forest});
  forEach(executor, words, JoinRuns<Node>{runs, reach, forest});

  auto foreground = executor.allocate<Word>(words);
  forEach(executor, words, KeepStrongRuns<Node>{runs, forest, foreground.data()});
  return foreground;
}

}  // namespace

Buffer<Word> connectedTo(const Executor& executor, const Buffer<Word>& white, const Buffer<Word>& weak,
                         const Shape& shape, Connectivity connectivity) {
  const auto starts = executor.allocate<Word>(weak.size());
  const auto earlier = executor.allocate<Index>(weak.size());
  const Runs runs{{weak.data(), weak.size()}, shape[0], shape[0] * shape[1], starts.data(), earlier.data()};
  forEach(executor, weak.size(), FindStarts{runs});

  const Index nodes = exclusiveSum(executor, earlier) + 1;
  const auto withNodes =
      std::in_range<std::uint32_t>(nodes) ? connect<std::uint32_t> : connect<std::uint64_t>;
  return withNodes(executor, runs, nodes, white.data(), reachOf(connectivity));
}

}  // namespace warplens::segmenting
