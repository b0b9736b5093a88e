#include "compute/hysteresis/hysteresis.hpp"

#include <format>

#include "compute/backend/loops.hpp"
#include "compute/core/error.hpp"
#include "compute/hysteresis/connect.hpp"
#include "compute/hysteresis/stored_range.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

using segmenting::Group;
using segmenting::Word;

struct Masks {
  /// At or above low. This differs from `weak` only for voxels that equal low, which are grey but join
  /// nothing.
  Buffer<Word> notBlack;
  /// Above low.
  Buffer<Word> weak;
  /// Above high.
  Buffer<Word> white;
};

Group* groupsOf(const Buffer<Word>& mask) {
  return mask.as<Group>().data();
}

Masks threshold(const Executor& executor, const ArrayView& voxels, double low, double high) {
  const Index words = divideUp(voxels.size, segmenting::wordBits);
  Masks masks{executor.allocate<Word>(words), executor.allocate<Word>(words), executor.allocate<Word>(words)};
  visitScalar(voxels.type, [&]<class T>(T) {
    const segmenting::ThresholdVoxels<T> rule{
        .voxels = voxels.typed<T>(),
        .count = voxels.size,
        .notBlackRange =
            segmenting::rangeWhere<T>(voxels.rescale, [low](double value) { return value >= low; }),
        .weakRange = segmenting::rangeWhere<T>(voxels.rescale, [low](double value) { return value > low; }),
        .whiteRange =
            segmenting::rangeWhere<T>(voxels.rescale, [high](double value) { return value > high; }),
        .notBlack = groupsOf(masks.notBlack),
        .weak = groupsOf(masks.weak),
        .white = groupsOf(masks.white)};
    forEach(executor, masks.weak.as<Group>().size(), rule);
  });
  return masks;
}

Array paint(const Executor& executor, Index voxels, const Buffer<Word>& notBlack,
            const Buffer<Word>& foreground) {
  const auto bytes = executor.allocate<segmenting::PaintMask::Bytes>(divideUp(voxels, segmenting::groupSize));
  forEach(executor, bytes.size(),
          segmenting::PaintMask{groupsOf(notBlack), groupsOf(foreground), bytes.data()});
  return Array(bytes.as<std::uint8_t>().first(voxels));
}

}  // namespace

Segmentation hysteresis(const Executor& executor, const Volume& volume,
                        const HysteresisParameters& parameters) {
  if (!(parameters.low <= parameters.high)) {
    throw UsageError("low",
                     std::format("low ({}) must not be above high ({})", parameters.low, parameters.high));
  }
  const bool classify = parameters.mode == HysteresisMode::classify;
  const Index voxels = volume.values.size();

  executor.report("Segmenting", 0, 3);
  const Masks masks = threshold(executor, volume.values.view(), parameters.low, parameters.high);
  executor.report("Segmenting", 1, 3);
  const Buffer<Word> foreground = classify ? masks.white
                                           : segmenting::connectedTo(executor, masks.white, masks.weak,
                                                                     volume.shape, parameters.connectivity);
  executor.report("Segmenting", 2, 3);
  Array mask = paint(executor, voxels, classify ? masks.notBlack : foreground, foreground);

  const auto counts =
      reduce(executor, foreground.size(),
             segmenting::CountClasses{masks.notBlack.data(), masks.white.data(), foreground.data()});
  return {.mask = {volume.shape, std::move(mask), volume.geometry},
          .foreground = counts.foreground,
          .black = voxels - counts.notBlack,
          .grey = counts.notBlack - counts.white,
          .white = counts.white,
          .missing = summarize(executor, volume.values).missing};
}

}  // namespace warplens
