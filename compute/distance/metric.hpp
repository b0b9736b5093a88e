#pragma once

#include <cmath>

#include "base/geometry.hpp"

// The first goes before a loop over a batch, of which GCC makes a vector only if it has not unrolled it. The
// second goes before one whose counter must be a constant on the CPU too.
#ifdef __CUDACC__
#define WARPLENS_LANES WARPLENS_UNROLL
#define WARPLENS_UNROLL_ON_BOTH WARPLENS_UNROLL
#else
#define WARPLENS_LANES _Pragma("GCC unroll 1")
#define WARPLENS_UNROLL_ON_BOTH _Pragma("GCC unroll 27")
#endif

namespace warplens::distances {

/// Squared lengths of offsets, in shortest edges of a voxel. Every rule adds them up along x, y and z in
/// turn, so that an offset always rounds alike. With cubes they are exact up to a length of 4,096.
struct Metric {
  /// The shortest edge, in the volume's unit. An axis of one voxel does not count.
  double edge = 1;
  std::array<float, 3> weights{1, 1, 1};

  /// Throws if a side is too long for places along it to be ints.
  static Metric of(const Shape& shape, const Vector3& spacing);

  [[nodiscard]] WARPLENS_HD float along(int axis, float steps) const {
    return weights[axis] * (steps * steps);
  }

  [[nodiscard]] WARPLENS_HD float squared(const Shape& offset) const {
    return along(0, static_cast<float>(offset[0])) + along(1, static_cast<float>(offset[1])) +
           along(2, static_cast<float>(offset[2]));
  }

  /// The most steps along an axis whose squared length is no more than `limit`, and at most `most`.
  [[nodiscard]] Index stepsWithin(int axis, float limit, Index most) const;
};

/// One instruction on either back end, which neither `std::min` nor `std::fmin` is.
WARPLENS_HD inline float lesser(float a, float b) {
#ifdef __CUDA_ARCH__
  return fminf(a, b);
#else
  return a < b ? a : b;
#endif
}

/// Places along a line, both included.
struct Span {
  int first;
  int last;
};

/// The 27 voxels of a neighbourhood are numbered in memory order, and this is the middle one.
inline constexpr int itself = 13;

WARPLENS_HD constexpr Shape neighbourOffset(int neighbour) {
  return {neighbour % 3 - 1, neighbour / 3 % 3 - 1, neighbour / 9 - 1};
}

WARPLENS_HD constexpr Index strideOf(const Shape& offset, const Shape& shape) {
  return (offset[2] * shape[1] + offset[1]) * shape[0] + offset[0];
}

/// A bit for each of a voxel's 26 neighbours that lies in the volume.
WARPLENS_HD inline unsigned neighboursInside(Index voxel, const Shape& shape) {
  const Index row = voxel / shape[0];
  const Index z = row / shape[1];
  const auto sides = [](Index at, Index size, unsigned before, int shift) {
    return (at > 0 ? before : 0) | before << shift | (at + 1 < size ? before << 2 * shift : 0);
  };
  return sides(voxel - row * shape[0], shape[0], 0111111111, 1) &
         sides(row - z * shape[1], shape[1], 0007007007, 3) & sides(z, shape[2], 0777, 9) & ~(1U << itself);
}

}  // namespace warplens::distances
