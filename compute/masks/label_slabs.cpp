#include "compute/masks/label_slabs.hpp"

#include "compute/masks/marks.hpp"
#include "compute/masks/slab_rules.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {
namespace {

RunIndex runsStartingAt(const Executor& executor, const Mask& mask, const Buffer<segmenting::Word>& starts) {
  const auto marks = segmenting::MarkSet::of(executor, starts);
  return {mask, executor.shards().slabOf(mask.shape), starts, marks.earlier, marks.number(executor)};
}

/// Gives the labels of `count` runs that follow `earlier` others. The one before them comes too, and takes
/// the place of run 0, which is never read.
Words fetchLabels(const Executor& executor, const Words& held, Index earlier, Index count) {
  const Range wanted{earlier, earlier + count + 1};
  return {fetchRange(executor, held.bytes, wanted.times(held.wide ? 8 : 4)), held.wide};
}

}  // namespace

Labeling labelsWithHalo(const Executor& executor, const Labeling& objects, Index reach) {
  const Shards& shards = executor.shards();
  if (shards.isAlone()) return objects;
  const RunIndex& own = objects.runs;
  const Range slices = slicesWithHalo(executor, own.mask.shape, reach);
  const Mask mask = fetchBlock(executor, own.mask, slices);
  const Mask starts = fetchBlock(executor, Mask{own.mask.shape, own.starts}, slices);
  const RunIndex runs = runsStartingAt(executor.alone(), mask, starts.words);

  Words held = objects.ofRun;
  const Index width = held.wide ? 8 : 4;
  const Index skipped = shards.isFirst() ? 0 : width;
  held.bytes = held.bytes.part(skipped, held.bytes.size() - skipped);
  const Index earlier = shards.partitionOf(own.count).own().begin -
                        runs.countBefore(executor, own.slab.slices.begin - slices.begin);
  return {runs, fetchLabels(executor, held, earlier, runs.count), objects.count, objects.numbers};
}

Labeling slabsOfFirst(const Executor& executor, const Labeling& whole, const Mask& mask) {
  using segmenting::wordBits;
  const Shards& shards = executor.shards();
  if (shards.isAlone()) return whole;
  // What is fetched comes to the device of what is held, even if that is nothing.
  const auto ifFirst = [&]<class T>(const Buffer<T>& held) {
    return shards.isFirst() ? held : executor.allocate<T>(0);
  };
  const Range voxels = shards.slabOf(mask.shape).voxels();
  const auto words = fetchRange(executor, ifFirst(whole.runs.starts),
                                {voxels.begin / wordBits, divideUp(voxels.end, wordBits)});
  const Mask starts = Mask::blank(executor, mask.shape);
  const segmenting::CopyBits shift{
      {words.data(), words.size()}, voxels.begin % wordBits, voxels.size(), starts.words.data(), 0};
  forEach(executor, shift.words(), shift);

  const RunIndex runs = runsStartingAt(executor, mask, starts.words);
  const Words held{ifFirst(whole.ofRun.bytes), shards.broadcast(whole.ofRun.wide)};
  const Index earlier = shards.partitionOf(runs.count).own().begin;
  return {runs, fetchLabels(executor, held, earlier, runs.count), shards.broadcast(whole.count)};
}

}  // namespace warplens
