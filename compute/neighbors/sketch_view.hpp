// Rounded copies of the points, whose dot products rule out nearly all pairs at little cost.
#pragma once

#include "compute/neighbors/tree_view.hpp"

namespace warplens::neighbors {

inline constexpr int sketchLeafBits = 8;
inline constexpr int sketchLeafSize = 1 << sketchLeafBits;

/// It has a bit for each of a leaf's points that could not be ruled out.
using Shortlist = Packet<std::uint64_t, sketchLeafSize / 64>;

/// Coordinates count from the points' median, and are clamped to the type's range. That shortens distances
/// only, so it rules out nothing.
struct SketchView {
  /// On the GPU, this many float16 of a point lie together, and then come those of the next point.
  static constexpr int stripColumns = 32;

  /// On the CPU they are float32, and each leaf has one column after another.
  void* coordinates = nullptr;
  /// Each is minus half the squared length of a rounded point.
  float* biases = nullptr;
  /// These two include the zeros that fill the last leaf and the last strip.
  Index points = 0;
  int columns = 0;
  /// Rounding moves a point by at most this share of its length, plus `grain`.
  float roundoff = 0;
  float grain = 0;

  /// Another's *score* is its bias plus its dot product with this point. No rounding can put the score of one
  /// within that squared distance below the result.
  [[nodiscard]] WARPLENS_HD float leastScore(Point point, double reach) const {
    if (reach < 0) return floatInfinity;
    const float squaredLength = -2 * biases[point];
    const float length = sqrtf(squaredLength);
    // The other point is longer than this one by no more than their distance.
    const float radius =
        (sqrtf(static_cast<float>(reach)) + 2 * (roundoff * length + grain)) * (1 + 2 * roundoff + 0x1p-21F);
    const float bothLengths = 2 * length + radius;
    // Tensor cores truncate each term, so an error is counted in whole units of the last place.
    const float summingError = static_cast<float>(columns + 8) * 0x1p-23F * bothLengths * bothLengths;
    return (squaredLength - radius * radius) / 2 - summingError;
  }
};

/// Has the finder of a point measure a leaf's shortlist exactly.
template <class Finder>
WARPLENS_HD void settle(const TreeView& tree, Point point, Finder& finder, Node leaf,
                        const Shortlist& listed) {
  const Point first = tree.firstOf(leaf);
  int count = 0;
  for (const std::uint64_t word : listed.values) count += countBits(word);
  // Rounding hides so much from a far outlier that it lists everything, but its exact gap is telling.
  constexpr int many = 16;
  if (count == 0 || (count >= many && !finder.wants(leaf, {tree.squaredGap(point, leaf), first}))) return;
  // One loop over all words lets the lanes of a warp measure side by side.
  int word = 0;
  for (std::uint64_t bits = listed[0]; count > 0; --count, bits &= bits - 1) {
    while (bits == 0) bits = listed[++word];
    if (const Point other = first + word * 64 + lowestBit(bits); other < tree.count) finder.consider(other);
  }
}

}  // namespace warplens::neighbors
