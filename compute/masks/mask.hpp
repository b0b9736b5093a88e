// Sets of voxels, at a bit each.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/masks/bit_mask.hpp"

namespace warplens {

/// Which voxels touch: those that share a face, also an edge, or also a corner.
enum class Connectivity : std::uint8_t { faces = 6, edges = 18, corners = 26 };

/// Along how many axes touching voxels may differ.
constexpr int reachOf(Connectivity connectivity) {
  if (connectivity == Connectivity::faces) return 1;
  return connectivity == Connectivity::edges ? 2 : 3;
}

struct Mask {
  Shape shape{};
  /// They are those of this rank's slab. The bits past its last voxel are 0.
  Buffer<segmenting::Word> words;

  static Index wordsFor(const Executor& executor, const Shape& shape) {
    return divideUp(voxelCount(executor.shards().slabOf(shape).shape), segmenting::wordBits);
  }
  static Mask allocate(const Executor& executor, const Shape& shape) {
    return {shape, executor.allocate<segmenting::Word>(wordsFor(executor, shape))};
  }

  static Mask blank(const Executor& executor, const Shape& shape) {
    return {shape, executor.filled<segmenting::Word>(wordsFor(executor, shape))};
  }

  [[nodiscard]] segmenting::MaskView view() const { return {words.data(), words.size()}; }
};

/// It has the voxels that count. With no mask, all do.
using Region = std::optional<Mask>;

Mask both(const Executor& executor, const Mask& a, const Mask& b);
Mask either(const Executor& executor, const Mask& a, const Mask& b);
Mask without(const Executor& executor, const Mask& mask, const Mask& removed);
Mask inverse(const Executor& executor, const Mask& mask);
Mask inRegion(const Executor& executor, const Mask& mask, const Region& region);
Index countVoxels(const Executor& executor, const Mask& mask);

/// It has a bit for each side of a voxel: bit `2 * axis` for the side before it, and the next for that after.
using Sides = unsigned;
inline constexpr Sides allSides = 0b111111;

/// Its voxels that have no neighbour in the region on one of those sides. An axis of one voxel has no sides,
/// so a single slice has only its rim.
Mask onBorder(const Executor& executor, const Mask& mask, const Region& region = {}, Sides sides = allSides);

/// For each axis, the share of each slice's region that is in the mask; NaN where the region has no voxel.
using Profiles = std::array<std::vector<double>, 3>;
Profiles profilesOf(const Executor& executor, const Mask& mask, const Region& region = {});

/// Gives the least box that holds the mask. Its shape is 0 if the mask is empty.
Box boundsOf(const Executor& executor, const Mask& mask);

}  // namespace warplens
