// From voxels to bit masks, and back.
#pragma once

#include "compute/core/batch.hpp"
#include "compute/core/stored_range.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/masks/bit_mask.hpp"

namespace warplens::segmenting {

/// A thread takes this many voxels, a quarter of a word: whole 16-byte loads for every type.
using Group = std::uint16_t;
inline constexpr int groupSize = 16;

struct ClassCounts {
  Index notBlack = 0;
  Index white = 0;

  WARPLENS_HD void merge(const ClassCounts& other) {
    notBlack += other.notBlack;
    white += other.white;
  }
};

template <class T>
struct ThresholdVoxels {
  using Value = ClassCounts;

  const T* voxels;
  Index count;
  StoredRange<T> notBlackRange;
  StoredRange<T> weakRange;
  StoredRange<T> whiteRange;
  Group* weak;
  Group* white;
  /// Null for every voxel.
  const Group* region;

  WARPLENS_HD void operator()(Index group, ClassCounts& counts) const {
    const auto packet = loadPacket<groupSize>(voxels, group, count);
    const auto inside =
        region != nullptr ? region[group] : static_cast<Group>(lowBits(count - group * groupSize));
    const Group whites = test(packet, whiteRange) & inside;
    weak[group] = test(packet, weakRange) & inside;
    white[group] = whites;
    counts.merge({countBits(test(packet, notBlackRange) & inside), countBits(whites)});
  }

  WARPLENS_HD static Group test(const Packet<T, groupSize>& packet, StoredRange<T> range) {
    unsigned bits = 0;
    for (int i = 0; i < groupSize; ++i) bits |= unsigned{range.contains(packet[i])} << i;
    return static_cast<Group>(bits);
  }
};

/// Writes a byte a voxel: white for the foreground, grey for the rest of `grey`.
struct PaintMask {
  using Bytes = Packet<std::uint64_t, groupSize / batchSize>;

  const Group* grey;
  const Group* foreground;
  Bytes* mask;

  WARPLENS_HD void operator()(Index group) const {
    Bytes bytes{};
    for (int i = 0; i < groupSize / batchSize; ++i) {
      bytes[i] = (flagsOfBits(grey[group] >> (batchSize * i) & allRows) * Segmentation::greyLevel) |
                 (flagsOfBits(foreground[group] >> (batchSize * i) & allRows) * Segmentation::whiteLevel);
    }
    mask[group] = bytes;
  }
};

}  // namespace warplens::segmenting
