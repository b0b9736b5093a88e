#pragma once

#include "compute/masks/bit_mask.hpp"

namespace warplens::segmenting {

enum class Logic : std::uint8_t { both, either, subtract };

struct Combine {
  Shape shape;
  Logic logic;
  /// Null for every voxel.
  const Word* first;
  const Word* second;
  Word* result;

  WARPLENS_HD void operator()(Index word) const {
    const Word a = first != nullptr ? first[word] : voxelsOf(word, shape);
    const Word b = logic == Logic::subtract ? ~second[word] : second[word];
    result[word] = logic == Logic::either ? a | b : a & b;
  }
};

struct KeepBorder {
  Shape shape;
  const Word* mask;
  /// With no words, it is the whole volume.
  MaskView region;
  unsigned sides;
  Word* border;

  WARPLENS_HD void operator()(Index word) const {
    const Neighbours neighbours = Neighbours::of(word, shape);
    Word inner = ~Word{0};
    Index stride = 1;
    for (int axis = 0; axis < 3; stride *= shape[axis++]) {
      for (int side = 0; side < 2 && shape[axis] > 1; ++side) {
        if (((sides >> (2 * axis + side)) & 1) == 0) continue;
        const int step = 2 * side - 1;
        inner &= neighbours.toward(axis, step);
        if (region.words != nullptr) inner &= region.from(word * wordBits + step * stride);
      }
    }
    border[word] = mask[word] & ~inner;
  }
};

/// Slots for z, then y, then x. Those of x, of which there is one more, hold the change from the slice
/// before, so that a run costs two sums and not one for each voxel.
struct CountBySlice {
  Shape shape;
  Index firstVoxel;
  const Word* mask;

  template <class Sums>
  WARPLENS_HD void operator()(Index word, const Sums& sums) const {
    for (Word left = mask[word]; left != 0;) {
      const int bit = lowestBit(left);
      const Shape voxel = voxelAt(firstVoxel + word * wordBits + bit, shape);
      const Word row = left & lowBits(bit + shape[0] - voxel[0]);
      left &= ~row;
      sums.add(voxel[2], countBits(row));
      sums.add(shape[2] + voxel[1], countBits(row));
      const Index slotOfBit0 = shape[2] + shape[1] + voxel[0] - bit;
      for (Word starts = row & ~(row << 1); starts != 0; starts &= starts - 1)
        sums.add(slotOfBit0 + lowestBit(starts), 1);
      for (Word ends = row & ~(row >> 1); ends != 0; ends &= ends - 1)
        sums.add(slotOfBit0 + lowestBit(ends) + 1, -1);
    }
  }
};

}  // namespace warplens::segmenting
