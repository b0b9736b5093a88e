#include "compute/hysteresis/hysteresis.hpp"

#include <format>

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/backend/streaming.hpp"
#include "compute/hysteresis/threshold_rules.hpp"
#include "compute/hysteresis/vote.hpp"
#include "compute/masks/connect.hpp"
#include "compute/regions/within.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

using segmenting::Group;

struct Classes {
  /// The voxels that may be foreground. Those that equal low are grey, but join nothing.
  Mask weak;
  /// Above high.
  Mask white;
  segmenting::ClassCounts counts;
};

Group* groupsOf(const Mask& mask) {
  return mask.words.as<Group>().data();
}

/// It is not collective, since one rank's voxels may be spilled and another's not.
template <class T>
segmenting::ClassCounts runThreshold(const Executor& executor, const ArrayView& voxels,
                                     const segmenting::ThresholdVoxels<T>& rule) {
  // Whole words, so that the bits past the last voxel are cleared.
  const auto groupsFor = [](Index count) {
    return divideUp(count, segmenting::wordBits) * (segmenting::wordBits / segmenting::groupSize);
  };
  if (!executor.isSpilled(voxels.data)) return reduce(executor, groupsFor(voxels.size), rule);
  segmenting::ClassCounts counts;
  streamRows(executor, voxels.size, sizeof(T), [&](Chunk& chunk) -> ChunkWork {
    ArrayView brought = voxels;
    chunk.bring(brought);
    segmenting::ThresholdVoxels<T> part = rule;
    part.voxels = brought.typed<T>();
    part.count = brought.size;
    part.weak += chunk.first() / segmenting::groupSize;
    part.white += chunk.first() / segmenting::groupSize;
    if (part.region != nullptr) part.region += chunk.first() / segmenting::groupSize;
    return [&, part] { counts.merge(reduce(chunk.executor(), groupsFor(part.count), part)); };
  });
  return counts;
}

Classes threshold(const Executor& executor, const Volume& volume, const HysteresisParameters& parameters) {
  const ArrayView voxels = volume.values.view();
  // Negating is exact, so dark objects are the bright ones of the negated values.
  const Rescale rescale =
      parameters.dark ? Rescale{-voxels.rescale.slope, -voxels.rescale.intercept} : voxels.rescale;
  const double low = parameters.dark ? -parameters.high : parameters.low;
  const double high = parameters.dark ? -parameters.low : parameters.high;
  const auto blank = [&] { return Mask::allocate(executor, volume.shape); };
  Classes classes{blank(), blank()};
  classes.counts = visitScalar(voxels.type, [&]<class T>(T) {
    const auto allowed = rangeUpTo<T>(voxels.rescale, parameters.upTo);
    const auto above = [&](double bound) {
      return rangeWhere<T>(rescale, [bound](double value) { return value > bound; }).within(allowed);
    };
    const auto notBlack =
        rangeWhere<T>(rescale, [low](double value) { return value >= low; }).within(allowed);
    const segmenting::ThresholdVoxels<T> rule{
        .voxels = voxels.typed<T>(),
        .count = voxels.size,
        .notBlackRange = notBlack,
        .weakRange = parameters.mode == HysteresisMode::connected ? above(low) : notBlack,
        .whiteRange = above(high),
        .weak = groupsOf(classes.weak),
        .white = groupsOf(classes.white),
        .region = parameters.within ? groupsOf(*parameters.within) : nullptr};
    return executor.shards().merged(runThreshold(executor.alone(), voxels, rule));
  });
  return classes;
}

Segmentation settleGreys(const Executor& executor, const Classes& classes,
                         const HysteresisParameters& parameters) {
  Segmentation found{parameters.mode,
                     {.weak = classes.weak, .strong = classes.white, .settled = classes.white}};
  if (parameters.mode == HysteresisMode::connected) {
    found.masks.settled = connectedTo(executor, classes.white, classes.weak, parameters.connectivity);
  } else if (parameters.mode == HysteresisMode::vote) {
    const segmenting::Vote outcome =
        segmenting::vote(executor, classes.white, without(executor, classes.weak, classes.white),
                         parameters.connectivity, parameters.seed);
    found.masks.settled = outcome.white;
    found.rounds = outcome.rounds;
    found.coinFlips = outcome.coinFlips;
  }
  return found;
}

}  // namespace

Segmentation hysteresis(const Executor& executor, const Volume& volume,
                        const HysteresisParameters& parameters) {
  if (!(parameters.low <= parameters.high)) {
    throw UsageError("low",
                     std::format("low ({}) must not be above high ({})", parameters.low, parameters.high));
  }
  executor.report("Segmenting", 0, 3);
  const Classes classes = threshold(executor, volume, parameters);
  executor.report("Segmenting", 1, 3);
  Segmentation found = settleGreys(executor, classes, parameters);
  executor.report("Segmenting", 2, 3);
  found.masks.foreground =
      cleanUp(executor, found.masks.settled, parameters.connectivity, parameters.cleanUp, parameters.within);

  const segmenting::ClassCounts counts = classes.counts;
  const Mask& foreground = found.masks.foreground;
  const bool isJustWhite = executor.shards().all(foreground.words.data() == classes.white.words.data());
  found.foreground = isJustWhite ? counts.white : countVoxels(executor, foreground);
  found.black = (parameters.within ? countVoxels(executor, *parameters.within) : voxelCount(volume.shape)) -
                counts.notBlack;
  found.grey = counts.notBlack - counts.white;
  found.white = counts.white;
  found.missing = summarize(executor, volume.values).missing;
  if (found.missing > 0 && parameters.within)
    found.missing = summarize(executor, valuesWithin(executor, volume.values, parameters.within)).missing;
  return found;
}

Array paintMask(const Executor& executor, const Segmentation& segmentation) {
  const Segmentation::Masks& masks = segmentation.masks;
  Mask grey = masks.foreground;
  if (segmentation.mode == HysteresisMode::classify) {
    // White voxels that a clean-up dropped are black.
    const bool cleaned = masks.foreground.words.data() != masks.settled.words.data();
    grey = cleaned ? without(executor, masks.weak, masks.strong) : masks.weak;
  }
  const Index voxels = executor.shards().slabOf(grey.shape).voxels().size();
  const auto bytes = executor.allocate<segmenting::PaintMask::Bytes>(divideUp(voxels, segmenting::groupSize));
  forEach(executor, bytes.size(),
          segmenting::PaintMask{groupsOf(grey), groupsOf(masks.foreground), bytes.data()});
  return Array(bytes.as<std::uint8_t>().first(voxels));
}

}  // namespace warplens
