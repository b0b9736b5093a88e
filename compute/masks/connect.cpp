#include "compute/masks/connect.hpp"

#include <utility>

#include "compute/masks/run_forest.hpp"
#include "compute/masks/seams.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {
namespace segmenting {
namespace {

template <class Node>
Mask keepSeeded(const Executor& executor, const RunIndex& runs, const Mask& seeds,
                Connectivity connectivity) {
  const auto parents = joinRuns<Node>(executor, runs, seeds, connectivity);
  const Forest<Node> forest{parents.data()};
  const Seams seams = joinSeams(executor, runs, forest, connectivity);
  forEach(executor, seams.ownPieces(), MarkStrongPieces<Node>{seams.view(), forest});
  Mask kept = Mask::allocate(executor, seeds.shape);
  forEach(executor, kept.words.size(), KeepStrongRuns<Node>{runs.view(), forest, kept.words.data()});
  return kept;
}

/// Gives a bit for each run that is the root of a piece that does not begin its component, or no words.
Buffer<Word> followersOf(const Executor& executor, const Seams& seams, Index runs) {
  if (seams.ownPieces() == 0) return {};
  auto followers = executor.filled<Word>(divideUp(runs + 1, wordBits));
  forEach(executor, seams.ownPieces(), MarkFollowers{seams.view(), followers.data()});
  return followers;
}

template <class Node>
void labelFollowers(const Executor& executor, const Seams& seams, const Buffer<Node>& labels) {
  if (executor.shards().isAlone()) return;
  const auto own = executor.allocate<Node>(seams.ownPieces());
  forEach(executor, own.size(), ReadLeaders<Node>{seams.view(), labels.data(), own.data()});
  const Buffer<Node> all = fetchRange(executor, own, {0, seams.allPieces()});
  forEach(executor, own.size(), LabelPieces<Node>{seams.view(), all.data(), labels.data()});
}

template <class Node>
Labeling labelRuns(const Executor& executor, const RunIndex& runs, Connectivity connectivity) {
  const auto parents = joinRuns<Node>(executor, runs, {}, connectivity);
  const Forest<Node> forest{parents.data()};
  const Seams seams = joinSeams(executor, runs, forest, connectivity);
  const Buffer<Word> followers = followersOf(executor, seams, runs.count);
  const auto roots = executor.allocate<Index>(runs.starts.size());
  const auto labels = executor.allocate<Node>(parents.size());
  NumberRoots<Node> number{runs.view(), forest, {followers.data(), followers.size()}, roots.data()};
  forEach(executor, roots.size(), number);
  const Partition objects = executor.shards().partitionOf(exclusiveSum(executor, roots));
  number.labels = labels.data();
  number.earlierObjects = objects.own().begin;
  forEach(executor, roots.size(), number);
  labelFollowers(executor, seams, labels);
  forEach(executor, labels.size(), LabelRuns<Node>{forest, labels.data()});
  return {runs, {labels.template as<std::byte>(), sizeof(Node) == 8}, objects.total()};
}

/// Labels have one width on all ranks, and there are no more of them than runs.
bool fits32Bits(const Executor& executor, const RunIndex& runs) {
  return std::in_range<std::uint32_t>(executor.shards().sum(runs.count));
}

}  // namespace
}  // namespace segmenting

RunIndex RunIndex::allocate(const Executor& executor, const Mask& mask) {
  const Index words = mask.words.size();
  return {mask, executor.shards().slabOf(mask.shape), executor.allocate<segmenting::Word>(words),
          executor.allocate<Index>(words)};
}

Index RunIndex::countBefore(const Executor& executor, Index slice) const {
  if (slice <= slab.slices.begin) return 0;
  if (slice >= slab.slices.end) return count;
  const Index voxel = Slab::of(mask.shape, {slab.slices.begin, slice}).voxels().size();
  const auto wordOf = [&](const auto& buffer) {
    return executor.download(buffer.part(voxel / segmenting::wordBits, 1)).front();
  };
  return wordOf(earlier) + countBits(wordOf(starts) & segmenting::lowBits(voxel % segmenting::wordBits));
}

Mask connectedTo(const Executor& executor, const Mask& seeds, const Mask& mask, Connectivity connectivity) {
  using namespace segmenting;
  const RunIndex runs = indexRuns(executor, mask);
  const auto keep = fits32Bits(executor, runs) ? keepSeeded<std::uint32_t> : keepSeeded<std::uint64_t>;
  return keep(executor, runs, seeds, connectivity);
}

Labeling labelComponents(const Executor& executor, const Mask& mask, Connectivity connectivity) {
  using namespace segmenting;
  const RunIndex runs = indexRuns(executor, mask);
  const auto label = fits32Bits(executor, runs) ? labelRuns<std::uint32_t> : labelRuns<std::uint64_t>;
  return label(executor, runs, connectivity);
}

}  // namespace warplens
