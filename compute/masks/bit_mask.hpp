// A bit for each voxel, in memory order with no padding, so that 64 voxels are decided at once.
#pragma once

#include <algorithm>

#include "compute/core/volume.hpp"

namespace warplens::segmenting {

using Word = std::uint64_t;
inline constexpr Index wordBits = 64;

/// The lowest `count` bits, for any count.
WARPLENS_HD inline Word lowBits(Index count) {
  if (count <= 0) return 0;
  return count >= wordBits ? ~Word{0} : (Word{1} << count) - 1;
}

struct MaskView {
  const Word* words = nullptr;
  Index size = 0;

  /// Zero outside the volume.
  [[nodiscard]] WARPLENS_HD Word word(Index index) const {
    return index >= 0 && index < size ? words[index] : 0;
  }

  [[nodiscard]] WARPLENS_HD bool has(Index voxel) const {
    return ((words[voxel >> 6] >> (voxel & (wordBits - 1))) & 1) != 0;
  }

  /// The bits of 64 voxels from any one on.
  [[nodiscard]] WARPLENS_HD Word from(Index voxel) const {
    const Index shift = voxel & (wordBits - 1);
    const Word lower = word(voxel >> 6) >> shift;
    return shift == 0 ? lower : lower | (word((voxel >> 6) + 1) << (wordBits - shift));
  }
};

/// Of 64 voxels, the first of which is `phase` into a `period`: those within [begin, end) of their period.
WARPLENS_HD inline Word stripes(Index phase, Index period, Index begin, Index end) {
  Word bits = 0;
  for (Index start = -phase; start + begin < wordBits; start += period) {
    bits |= lowBits(start + end) & ~lowBits(start + begin);
  }
  return bits;
}

/// The bits of a word that stand for voxels.
WARPLENS_HD inline Word voxelsOf(Index word, const Shape& shape) {
  return lowBits(voxelCount(shape) - word * wordBits);
}

/// Which voxels of a word have a neighbour before them, and which after them, along each axis.
struct Neighbours {
  Word before[3];
  Word after[3];

  WARPLENS_HD static Neighbours of(Index word, const Shape& shape) {
    const Index first = word * wordBits;
    const Index row = shape[0];
    const Index plane = row * shape[1];
    const Index inPlane = first % plane;
    const Index inRow = inPlane % row;
    return {{~stripes(inRow, row, 0, 1), ~stripes(inPlane, plane, 0, row), ~lowBits(plane - first)},
            {~stripes(inRow, row, row - 1, row), ~stripes(inPlane, plane, plane - row, plane),
             lowBits(voxelCount(shape) - plane - first)}};
  }

  /// `step` is -1, 0 or 1.
  [[nodiscard]] WARPLENS_HD Word toward(int axis, int step) const {
    if (step == 0) return ~Word{0};
    return step < 0 ? before[axis] : after[axis];
  }
};

}  // namespace warplens::segmenting
