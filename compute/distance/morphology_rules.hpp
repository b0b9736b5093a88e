#pragma once

#include "compute/distance/distance_rules.hpp"

namespace warplens::distances {

/// One of the rows along x that a ball is made of, by its offset from the middle one.
struct Chord {
  Index y;
  Index z;
};

/// Grows `before` by a voxel each way along x, and adds the mask as moved to each of the chords. So with the
/// longest chords first, one pass for each length dilates by the ball.
struct AddChords {
  MaskView mask;
  Shape shape;
  /// Has no words in the first pass.
  MaskView before;
  const Chord* chords;
  Index chordCount;
  Word* after;

  WARPLENS_HD void operator()(Index word) const {
    using segmenting::stripes;
    const Index first = word * wordBits;
    const Index row = shape[0];
    const Index plane = row * shape[1];
    const Index inPlane = first % plane;
    const Index inRow = inPlane % row;
    Word grown = before.word(word) | (before.from(first - 1) & stripes(inRow, row, 1, row)) |
                 (before.from(first + 1) & stripes(inRow, row, 0, row - 1));
    for (Index i = 0; i < chordCount; ++i) {
      const Index shift = chords[i].y * row;
      const Word moved = mask.from(first + shift + chords[i].z * plane);
      const bool staysInPlane =
          std::min(inPlane, inPlane + shift) >= 0 && std::max(inPlane, inPlane + shift) + wordBits <= plane;
      grown |= staysInPlane ? moved
                            : moved & stripes(inPlane, plane, std::max<Index>(-shift, 0),
                                              std::min(plane - shift, plane));
    }
    after[word] = grown & segmenting::voxelsOf(word, shape);
  }
};

/// Takes a batch for each byte of the mask.
struct KeepNear {
  const float* squares;
  Index size;
  float limit;
  Word* near;

  WARPLENS_HD void operator()(Index batch) const {
    const Batch<float> values = loadPacket(squares, batch, size);
    RowBits bits = 0;
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) bits |= static_cast<RowBits>(values[i] <= limit) << i;
    reinterpret_cast<std::uint8_t*>(near)[batch] = static_cast<std::uint8_t>(bits & rowsOf(batch, size));
  }
};

/// Copies a box of a mask. Where that reaches past the faces, it has background.
struct CopyBox {
  MaskView mask;
  Shape shape;
  Box box;
  Word* copy;

  WARPLENS_HD void operator()(Index word) const {
    using segmenting::lowBits;
    const Index bits = std::min(Index{wordBits}, voxelCount(box.shape) - word * wordBits);
    Word copied = 0;
    for (Index bit = 0; bit < bits;) {
      const Shape at = box.at(word * wordBits + bit);
      const Index inRow = box.last(0) + 1 - at[0];
      if (at[1] >= 0 && at[1] < shape[1] && at[2] >= 0 && at[2] < shape[2]) {
        const Word inside = lowBits(std::min(inRow, shape[0] - at[0])) & ~lowBits(-at[0]);
        copied |= (mask.from(strideOf(at, shape)) & inside) << bit;
      }
      bit += inRow;
    }
    copy[word] = copied;
  }
};

}  // namespace warplens::distances
