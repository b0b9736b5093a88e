#pragma once

#include "compute/masks/bit_mask.hpp"

namespace warplens::regions {

using segmenting::lowBits;
using segmenting::MaskView;
using segmenting::Word;
using segmenting::wordBits;

/// A thread makes only a byte of the mask, so that neighbouring threads read neighbouring voxels.
struct FindNonZero {
  ArrayView values;
  std::uint8_t* bytes;

  WARPLENS_HD void operator()(Index byte) const {
    bytes[byte] = packValidByte(byte, values.size, [&](Index i) { return std::abs(values.value(i)) > 0; });
  }
};

struct CountInWords {
  const Word* words;
  Index* counts;

  WARPLENS_HD void operator()(Index word) const { counts[word] = countBits(words[word]); }
};

/// A thread takes the voxels of a byte of the mask.
struct CopyWithin {
  ArrayView from;
  const Word* region;
  const Index* earlier;
  void* to;

  WARPLENS_HD void operator()(Index byte) const {
    const Index word = byte / 8;
    const Index shift = 8 * (byte % 8);
    Index next = earlier[word] + countBits(region[word] & lowBits(shift));
    visitScalar(from.type, [&](auto zero) {
      using T = decltype(zero);
      for (Word left = (region[word] >> shift) & 0xFF; left != 0; left &= left - 1)
        static_cast<T*>(to)[next++] = from.typed<T>()[8 * byte + lowestBit(left)];
    });
  }
};

struct PadOutside {
  const std::uint8_t* from;
  MaskView region;
  std::uint8_t padding;
  std::uint8_t* to;

  WARPLENS_HD void operator()(Index i) const { to[i] = region.has(i) ? from[i] : padding; }
};

struct ReframeBits {
  MaskView mask;
  Box from;
  Box to;
  Word* cropped;

  WARPLENS_HD void operator()(Index word) const {
    const Index count = std::min(voxelCount(to.shape) - word * wordBits, Index{wordBits});
    Word bits = 0;
    for (Index done = 0; done < count;) {
      const Shape voxel = to.at(word * wordBits + done);
      const Index length = std::min(count - done, to.last(0) + 1 - voxel[0]);
      if (from.contains({from.first[0], voxel[1], voxel[2]})) {
        const Word inside = lowBits(from.last(0) + 1 - voxel[0]) & ~lowBits(from.first[0] - voxel[0]);
        bits |= (mask.from(from.placeOf(voxel)) & inside & lowBits(length)) << done;
      }
      done += length;
    }
    cropped[word] = bits;
  }
};

/// Gives each sample a term for each voxel around it, since those may lie on two ranks. The terms start as 0.
struct SampleLine {
  static constexpr int corners = 8;

  ArrayView values;
  Box box;
  /// It is the part of the box that the values are of.
  Box held;
  Vector3 start;
  Vector3 step;
  double* terms;

  WARPLENS_HD void operator()(Index i) const {
    Vector3 point{};
    bool isInside = true;
    for (int axis = 0; axis < 3; ++axis) {
      const double place = start[axis] + static_cast<double>(i) * step[axis];
      point[axis] =
          std::clamp(place, static_cast<double>(box.first[axis]), static_cast<double>(box.last(axis)));
      isInside = isInside && std::abs(place - point[axis]) <= 0.5;
    }
    if (isInside) {
      weighCorners(point, terms + i * corners);
    } else {
      terms[i * corners] = notANumber;
    }
  }

  WARPLENS_HD void weighCorners(const Vector3& point, double* weighted) const {
    for (int corner = 0; corner < corners; ++corner) {
      Shape voxel{};
      double weight = 1;
      for (int axis = 0; axis < 3; ++axis) {
        voxel[axis] = static_cast<Index>(point[axis]) + ((corner >> axis) & 1);
        weight *= 1 - std::abs(point[axis] - static_cast<double>(voxel[axis]));
      }
      if (weight > 0 && held.contains(voxel)) weighted[corner] = weight * values.value(held.placeOf(voxel));
    }
  }
};

}  // namespace warplens::regions
