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
  /// The bits past the last voxel are 0.
  Buffer<segmenting::Word> words;

  static Mask allocate(const Executor& executor, const Shape& shape) {
    return {shape, executor.allocate<segmenting::Word>(divideUp(voxelCount(shape), segmenting::wordBits))};
  }

  [[nodiscard]] segmenting::MaskView view() const { return {words.data(), words.size()}; }
};

Mask without(const Executor& executor, const Mask& mask, const Mask& removed);
Mask inverse(const Executor& executor, const Mask& mask);

/// Its voxels on the volume's faces. An axis of one voxel has none, so a single slice has only its rim.
Mask onBorder(const Executor& executor, const Mask& mask);

/// For each axis, the share of each slice that is in the mask.
using Profiles = std::array<std::vector<double>, 3>;
Profiles profilesOf(const Executor& executor, const Mask& mask);

}  // namespace warplens
