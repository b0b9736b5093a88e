#include "compute/masks/seams.hpp"

#include "compute/masks/marks.hpp"
#include "compute/masks/run_forest.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::segmenting {
namespace {

/// Joins the pieces of this slab's first slice to those of the slice before it.
template <class Node>
void joinOwnSeam(const Executor& executor, const RunIndex& runs, const Buffer<Piece>& ofFaceRun,
                 Index runsInFirst, Connectivity connectivity, Forest<Piece> forest) {
  const Range own = runs.slab.slices;
  const Range slices = own.empty() || own.begin == 0 ? Range() : Range{own.begin - 1, own.begin + 1};
  const RunIndex seam = indexRuns(executor.alone(), fetchBlock(executor, runs.mask, slices));
  // Among the face runs of all ranks, those of the two slices follow each other.
  const Index end = executor.shards().partitionOf(ofFaceRun.size()).own().begin + runsInFirst;
  const Buffer<Piece> pieces = fetchRange(executor, ofFaceRun, {end - seam.count, end});
  const Buffer<Node> parents = joinRuns<Node>(executor, seam, {}, connectivity);
  forEach(executor, seam.count, JoinPieces<Node>{parents.data(), pieces.data(), forest});
}

Buffer<Link> linksOf(const Executor& executor, const Buffer<Piece>& parents) {
  const auto links = executor.allocate<Link>(parents.size());
  const auto count = executor.filled<Index>(1);
  forEach(executor, parents.size(), ListLinks{{parents.data()}, links.data(), count.data()});
  return links.first(executor.download(count).front());
}

}  // namespace

template <class Node>
Seams joinSeams(const Executor& executor, const RunIndex& runs, Forest<Node> forest,
                Connectivity connectivity) {
  const Shards& shards = executor.shards();
  if (shards.isAlone()) return {};
  const Range slices = runs.slab.slices;
  const FaceRuns faces{runs.countBefore(executor, slices.begin + 1),
                       runs.countBefore(executor, slices.end - 1)};
  const auto ofFaceRun = executor.allocate<Piece>(faces.inFirst + runs.count - faces.beforeLast);
  const auto roots = MarkSet::unmarked(executor, runs.count + 1);
  forEach(executor, ofFaceRun.size(), MarkPieces<Node>{faces, forest, roots.words.data()});

  Seams seams{roots.list(executor)};
  const Partition pieces = shards.partitionOf(seams.ownPieces());
  seams.earlierPieces = pieces.own().begin;
  forEach(executor, ofFaceRun.size(),
          NamePieces<Node>{faces, forest, roots.view(), seams.earlierPieces, ofFaceRun.data()});
  seams.parents = executor.allocate<Piece>(pieces.total() + 1, MemoryUse::scratch);
  const Forest<Piece> joined{seams.parents.data()};
  forEach(executor, seams.parents.size(), PlantRuns<Piece>{joined});
  joinOwnSeam<Node>(executor, runs, ofFaceRun, faces.inFirst, connectivity, joined);

  const Buffer<Link> own = linksOf(executor, seams.parents);
  const Buffer<Link> all = fetchRange(executor, own, {0, shards.sum(own.size())});
  forEach(executor, all.size(), JoinLinks{all.data(), joined});
  return seams;
}

template Seams joinSeams(const Executor&, const RunIndex&, Forest<std::uint32_t>, Connectivity);
template Seams joinSeams(const Executor&, const RunIndex&, Forest<std::uint64_t>, Connectivity);

}  // namespace warplens::segmenting
