#include "compute/distance/morphology.hpp"

#include <format>

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/distance/morphology_rules.hpp"
#include "compute/distance/squares.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/shards/boxes.hpp"

namespace warplens {
namespace distances {
namespace {

struct Ball {
  Metric metric;
  /// The greatest squared length of an offset in it.
  float limit;

  /// The margin keeps an offset that is as long as the radius but for the rounding of the voxel's size.
  static Ball of(const Shape& shape, const Vector3& spacing, double radius) {
    if (std::isnan(radius) || radius < 0) throw Error("a radius must not be negative");
    constexpr double margin = 1 + 0x1p-21;
    constexpr double largest = std::numeric_limits<float>::max();
    return {Metric::of(shape, spacing), static_cast<float>(std::min(radius * radius * margin, largest))};
  }

  /// How far it reaches along each axis, up to the length of the volume.
  [[nodiscard]] Shape reachIn(const Shape& shape) const {
    Shape reach{};
    for (int axis = 0; axis < 3; ++axis) reach.at(axis) = metric.stepsWithin(axis, limit, shape.at(axis) - 1);
    return reach;
  }

  /// By how far they reach along x.
  [[nodiscard]] std::vector<std::vector<Chord>> chords(const Shape& reach) const {
    std::vector<std::vector<Chord>> found(reach[0] + 1);
    for (Index z = -reach[2]; z <= reach[2]; ++z) {
      for (Index y = -reach[1]; y <= reach[1]; ++y) {
        Index x = reach[0];
        while (x >= 0 && metric.squared({x, y, z}) > limit) --x;
        if (x >= 0) found[x].push_back({y, z});
      }
    }
    return found;
  }
};

Mask dilateByChords(const Executor& executor, const Mask& mask,
                    const std::vector<std::vector<Chord>>& chords) {
  Mask before;
  for (Index pass = 0; pass < std::ssize(chords); ++pass) {
    executor.report("Applying the ball", pass, std::ssize(chords));
    const Buffer<Chord> longest = executor.upload(chords.rbegin()[pass]);
    const Mask after = Mask::allocate(executor, mask.shape);
    forEach(
        executor, after.words.size(),
        AddChords{mask.view(), mask.shape, before.view(), longest.data(), longest.size(), after.words.data()},
        longest.size() + 1);
    before = after;
  }
  return before;
}

Mask dilateByDistance(const Executor& executor, const Mask& mask, const Ball& ball) {
  const Buffer<float> squares = squaresTo(executor, mask, ball.metric);
  const Mask near = Mask::allocate(executor, mask.shape);
  forEach(executor, near.words.bytes(),
          KeepNear{squares.data(), squares.size(), ball.limit, near.words.data()});
  return near;
}

/// Moving words costs more with each chord and each pass, while distances cost the same for any ball.
Mask dilate(const Executor& executor, const Mask& mask, const Ball& ball) {
  constexpr Index chordsPerPass = 8;
  constexpr Index mostChords = 1000;
  const Shape reach = ball.reachIn(mask.shape);
  if ((2 * reach[1] + 1) * (2 * reach[2] + 1) + chordsPerPass * reach[0] > mostChords)
    return dilateByDistance(executor, mask, ball);
  const Range halo = slicesWithHalo(executor, mask.shape, reach[2]);
  const Mask dilated = dilateByChords(executor.alone(), fetchBlock(executor, mask, halo), ball.chords(reach));
  return slabOfBlock(executor, dilated, halo, mask.shape);
}

Mask erode(const Executor& executor, const Mask& mask, const Ball& ball) {
  return inverse(executor, dilate(executor, inverse(executor, mask), ball));
}

Mask copyBox(const Executor& executor, const Mask& mask, const Box& box) {
  Box own = ownPartOf(executor.shards(), box);
  const Range slices = slicesLevelWith({{}, mask.shape}, own);
  const Mask block = fetchBlock(executor, mask, slices);
  own.first[2] -= slices.begin;
  const Mask copy = Mask::allocate(executor, box.shape);
  forEach(executor, copy.words.size(), CopyBox{block.view(), block.shape, own, copy.words.data()});
  return copy;
}

/// The volume with room for the ball on all sides.
Box withAir(const Shape& shape, const Ball& ball, double radius) {
  constexpr Index mostVoxels = Index{1} << 36;
  Box padded;
  double voxels = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const Index air = ball.metric.stepsWithin(axis, ball.limit, shape.at(axis) > 1 ? mostVoxels : 0);
    padded.first.at(axis) = -air;
    padded.shape.at(axis) = shape.at(axis) + 2 * air;
    voxels *= static_cast<double>(padded.shape.at(axis));
  }
  if (voxels > mostVoxels) {
    throw Error(
        std::format("a radius of {} needs too much room around the volume; take a smaller one", radius));
  }
  return padded;
}

}  // namespace
}  // namespace distances

Mask morph(const Executor& executor, const Mask& mask, const Vector3& spacing, Morphology operation,
           double radius) {
  using distances::dilate;
  using distances::erode;
  const auto ball = distances::Ball::of(mask.shape, spacing, radius);
  if (operation == Morphology::erode) return erode(executor, mask, ball);
  if (operation == Morphology::dilate) return dilate(executor, mask, ball);
  if (operation == Morphology::open) return dilate(executor, erode(executor, mask, ball), ball);
  return erode(executor, dilate(executor, mask, ball), ball);
}

Mask closeInAir(const Executor& executor, const Mask& mask, const Vector3& spacing, double radius) {
  const Box padded = distances::withAir(mask.shape, distances::Ball::of(mask.shape, spacing, radius), radius);
  const Mask closed =
      morph(executor, distances::copyBox(executor, mask, padded), spacing, Morphology::close, radius);
  return distances::copyBox(executor, closed,
                            {{-padded.first[0], -padded.first[1], -padded.first[2]}, mask.shape});
}

}  // namespace warplens
