// From voxels to bit masks, and back.
#pragma once

#include "compute/hysteresis/hysteresis.hpp"
#include "compute/masks/bit_mask.hpp"

namespace warplens::segmenting {

/// A thread takes this many voxels, a quarter of a word: whole 16-byte loads for every type.
using Group = std::uint16_t;
inline constexpr int groupSize = 16;

/// Both ends included. It holds no NaN.
template <class T>
struct StoredRange {
  T low;
  T high;

  [[nodiscard]] WARPLENS_HD bool contains(T stored) const { return (stored >= low) & (stored <= high); }
};

template <class T>
struct ThresholdVoxels {
  const T* voxels;
  Index count;
  StoredRange<T> notBlackRange;
  StoredRange<T> weakRange;
  StoredRange<T> whiteRange;
  Group* notBlack;
  Group* weak;
  Group* white;

  WARPLENS_HD void operator()(Index group) const {
    const Index first = group * groupSize;
    Packet<T, groupSize> packet{};
    if (first + groupSize <= count) {
      packet = reinterpret_cast<const Packet<T, groupSize>*>(voxels)[group];
    } else {
      for (int i = 0; i < groupSize; ++i) packet.values[i] = first + i < count ? voxels[first + i] : T{};
    }
    const auto inside = static_cast<Group>(lowBits(count - first));
    notBlack[group] = test(packet, notBlackRange) & inside;
    weak[group] = test(packet, weakRange) & inside;
    white[group] = test(packet, whiteRange) & inside;
  }

  WARPLENS_HD static Group test(const Packet<T, groupSize>& packet, StoredRange<T> range) {
    unsigned bits = 0;
    for (int i = 0; i < groupSize; ++i) bits |= unsigned{range.contains(packet.values[i])} << i;
    return static_cast<Group>(bits);
  }
};

struct CountClasses {
  struct Value {
    Index notBlack = 0;
    Index white = 0;
    Index foreground = 0;

    WARPLENS_HD void merge(const Value& other) {
      notBlack += other.notBlack;
      white += other.white;
      foreground += other.foreground;
    }
  };

  const Word* notBlack;
  const Word* white;
  const Word* foreground;

  WARPLENS_HD void operator()(Index word, Value& total) const {
    total.merge({countBits(notBlack[word]), countBits(white[word]), countBits(foreground[word])});
  }
};

/// Writes a byte a voxel: white for the foreground, grey for the rest of `grey`.
struct PaintMask {
  using Bytes = Packet<std::uint32_t, groupSize / 4>;

  const Group* grey;
  const Group* foreground;
  Bytes* mask;

  WARPLENS_HD void operator()(Index group) const {
    Bytes bytes{};
    for (int i = 0; i < groupSize / 4; ++i) {
      bytes.values[i] = (spread(grey[group] >> (4 * i)) * Segmentation::greyLevel) |
                        (spread(foreground[group] >> (4 * i)) * Segmentation::whiteLevel);
    }
    mask[group] = bytes;
  }

  /// Moves each of the four lowest bits to the bottom of a byte.
  WARPLENS_HD static std::uint32_t spread(unsigned bits) { return ((bits & 0xF) * 0x204081) & 0x01010101; }
};

}  // namespace warplens::segmenting
