#pragma once

#include <algorithm>

#include "compute/core/sort_keys.hpp"
#include "compute/filter/voxels.hpp"

namespace warplens::filtering {

/// Copies the voxels of `part`, which lies within both arrays.
struct CopyBox {
  Box part;
  ArrayView from;
  Box fromBox;
  void* to;
  Box toBox;

  WARPLENS_HD void operator()(Index i) const {
    const Shape voxel = part.at(i);
    visitScalar(from.type, [&](auto zero) {
      using T = decltype(zero);
      static_cast<T*>(to)[toBox.placeOf(voxel)] = from.typed<T>()[fromBox.placeOf(voxel)];
    });
  }
};

/// Finds the median's key a bit at a time, by counting. Unlike a sort, that has no branch to diverge on.
template <class Key, int Radius>
struct Median {
  static constexpr int side = 2 * Radius + 1;
  static constexpr int count = side * side * side;

  Shape shape;
  SortKeys keys;
  int bits;
  void* out;

  WARPLENS_HD void operator()(Index i) const {
    visitScalar(keys.values.type, [&](auto zero) {
      using T = decltype(zero);
      if constexpr (sizeof(SortKey<T>) == sizeof(Key)) {
        const T own = keys.values.typed<T>()[i];
        static_cast<T*>(out)[i] =
            std::isnan(static_cast<float>(own)) ? own : medianAround<T>(voxelAt(i, shape));
      }
    });
  }

  template <class T>
  [[nodiscard]] WARPLENS_HD T medianAround(const Shape& voxel) const {
    Index offsets[3][side];
    for (Index axis = 0, stride = 1; axis < 3; stride *= shape[axis++]) {
      for (int step = 0; step < side; ++step)
        offsets[axis][step] = std::clamp<Index>(voxel[axis] + step - Radius, 0, shape[axis] - 1) * stride;
    }
    Key around[count];
    int present = 0;
    WARPLENS_UNROLL
    for (int i = 0; i < count; ++i) {
      const T stored =
          keys.values
              .typed<T>()[offsets[0][i % side] + offsets[1][i / side % side] + offsets[2][i / (side * side)]];
      const bool missing = std::isnan(static_cast<float>(stored));
      around[i] = missing ? ~Key{0} : static_cast<Key>(toSortKey(stored) - keys.lowest);
      present += missing ? 0 : 1;
    }
    Key median = 0;
    for (int bit = bits - 1; bit >= 0; --bit) {
      const Key candidate = median | (Key{1} << bit);
      int below = 0;
      WARPLENS_UNROLL
      for (const Key key : around) below += key < candidate ? 1 : 0;
      if (2 * below < present) median = candidate;
    }
    return fromSortKey<T>(median + keys.lowest);
  }
};

/// One pass of a separable blur, over stored numbers. Call i reads around `fromStart + i`, and writes
/// `toStart + i`.
template <class Real>
struct BlurAlong {
  ArrayView from;
  Index fromStart;
  Index stride;
  Index length;
  /// From the middle outward.
  const Real* weights;
  int radius;
  ArrayWriter to;
  Index toStart;

  WARPLENS_HD void operator()(Index i) const {
    const Real blurred =
        visitScalar(from.type, [&](auto zero) { return blur(from.typed<decltype(zero)>(), fromStart + i); });
    visitScalar(to.type, [&](auto zero) {
      static_cast<decltype(zero)*>(to.data)[toStart + i] = nearestOfType<decltype(zero)>(blurred);
    });
  }

  /// Sums the differences from the middle, so that flat ground stays exactly as it is.
  template <class T>
  [[nodiscard]] WARPLENS_HD Real blur(const T* numbers, Index middle) const {
    const auto own = static_cast<Real>(numbers[middle]);
    if (!std::isfinite(own)) return own;
    const Index place = middle / stride % length;
    Real sum = 0;
    Real weight = 0;
    for (int step = -radius; step <= radius; ++step) {
      const Index reach = std::clamp<Index>(step, -place, length - 1 - place);
      const auto other = static_cast<Real>(numbers[middle + reach * stride]);
      if (std::is_floating_point_v<T> && !std::isfinite(other)) continue;
      sum += weights[std::abs(step)] * (other - own);
      weight += weights[std::abs(step)];
    }
    return own + sum / weight;
  }
};

}  // namespace warplens::filtering
