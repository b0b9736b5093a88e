// Small scans whose right answers follow from how they are made.
#pragma once

#include <fstream>

#include "compute/core/volume.hpp"
#include "tests/support/data.hpp"

namespace warplens::test {

template <class Value>
Volume phantom(const Shape& shape, const Value& valueAt, const Geometry& geometry = {}) {
  std::vector<std::uint8_t> values(voxelCount(shape));
  for (Index i = 0; i < std::ssize(values); ++i)
    values[i] = static_cast<std::uint8_t>(valueAt(toVector(voxelAt(i, shape))));
  return {shape, hostArray(values), geometry};
}

inline bool isInBall(const Vector3& at, const Vector3& center, double radius) {
  return std::hypot(at[0] - center[0], at[1] - center[1], at[2] - center[2]) <= radius;
}

/// Two balls touch, and a smaller one lies apart. This gives 1, 2 and 3 for those.
inline int grainAt(const Vector3& at) {
  if (isInBall(at, {10, 12, 10}, 7)) return 1;
  if (isInBall(at, {22, 12, 10}, 7)) return 2;
  return isInBall(at, {36, 12, 10}, 4) ? 3 : 0;
}

inline constexpr Shape grainsShape{44, 25, 21};

inline Volume grains(const Geometry& geometry = {}) {
  return phantom(grainsShape, [](const Vector3& at) { return grainAt(at) > 0 ? 200 : 10; }, geometry);
}

/// Its first channel has the grains, and its second is 30 times their numbers.
inline void writeStainedGrains(const std::filesystem::path& path) {
  std::ofstream file(path, std::ios::binary);
  file << "NRRD0004\ntype: uint8\ndimension: 4\nsizes: 2 44 25 21\nkinds: vector domain domain "
          "domain\nencoding: raw\n\n";
  for (Index i = 0; i < voxelCount(grainsShape); ++i) {
    const int grain = grainAt(toVector(voxelAt(i, grainsShape)));
    file.put(static_cast<char>(grain > 0 ? 120 + grain : 0)).put(static_cast<char>(30 * grain));
  }
}

/// A core of radius 15 in air has 1,000 voxels of tunnel along z, and a closed pore of 123.
inline Volume core() {
  return phantom({41, 41, 40}, [](const Vector3& at) {
    const bool isPore =
        (std::abs(at[0] - 14) <= 2 && std::abs(at[1] - 20) <= 2) || isInBall(at, {26, 20, 20}, 3);
    return std::hypot(at[0] - 20, at[1] - 20) <= 15 && !isPore ? 200 : 10;
  });
}

inline constexpr Index coreVoxels = Index{709} * 40;

}  // namespace warplens::test
