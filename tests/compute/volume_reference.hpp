// Naive work on volumes, a voxel at a time, to check the product against.
#pragma once

#include <utility>

#include "compute/backend/transfer.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "tests/support/data.hpp"

namespace warplens::test {

using Flags = std::vector<std::uint8_t>;

inline constexpr std::array everyConnectivity{Connectivity::faces, Connectivity::edges,
                                              Connectivity::corners};

/// Lines, single slices, rows around the length of a word, and enough voxels for several threads.
inline constexpr std::array<Shape, 11> awkwardShapes{{{1, 1, 1},
                                                      {150, 1, 1},
                                                      {1, 1, 150},
                                                      {2, 3, 30},
                                                      {63, 5, 4},
                                                      {64, 5, 4},
                                                      {65, 5, 4},
                                                      {1, 20, 20},
                                                      {70, 1, 20},
                                                      {130, 40, 1},
                                                      {41, 33, 27}}};

inline Shape indicesOf(Index voxel, const Shape& shape) {
  return {voxel % shape[0], voxel / shape[0] % shape[1], voxel / shape[0] / shape[1]};
}

inline Index voxelOf(const Shape& at, const Shape& shape) {
  return (at[2] * shape[1] + at[1]) * shape[0] + at[0];
}

inline Indices neighboursOf(Index voxel, const Shape& shape, Connectivity connectivity) {
  static const std::vector<Shape> steps = [] {
    std::vector<Shape> all(27);
    for (Index i = 0; i < 27; ++i) all[i] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
    std::ranges::sort(all, {}, [](const Shape& step) { return 3 - std::ranges::count(step, 0); });
    return all;
  }();
  const Shape at = indicesOf(voxel, shape);
  Indices found;
  for (const Shape& step : std::span(steps).subspan(1, static_cast<int>(connectivity))) {
    const Shape other{at[0] + step[0], at[1] + step[1], at[2] + step[2]};
    if (std::ranges::min(other) >= 0 && other[0] < shape[0] && other[1] < shape[1] && other[2] < shape[2])
      found.push_back(voxelOf(other, shape));
  }
  return found;
}

inline bool liesOnBorder(Index voxel, const Shape& shape) {
  const Shape at = indicesOf(voxel, shape);
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int axis) {
    return shape.at(axis) > 1 && (at.at(axis) == 0 || at.at(axis) == shape.at(axis) - 1);
  });
}

/// The voxels of each component, in the order of their first.
inline std::vector<Indices> floodComponents(Flags left, const Shape& shape, Connectivity connectivity) {
  std::vector<Indices> components;
  for (Index first = 0; first < std::ssize(left); ++first) {
    if (std::exchange(left[first], 0) == 0) continue;
    Indices& voxels = components.emplace_back(Indices{first});
    for (std::size_t next = 0; next < voxels.size(); ++next) {
      for (const Index other : neighboursOf(voxels[next], shape, connectivity)) {
        if (std::exchange(left[other], 0) != 0) voxels.push_back(other);
      }
    }
  }
  return components;
}

inline Flags randomFlags(const Shape& shape, double share) {
  return sample<std::uint8_t>(voxelCount(shape), std::bernoulli_distribution(share), voxelCount(shape));
}

inline Mask toMask(const Executor& executor, const Shape& shape, const Flags& flags) {
  std::vector<std::uint64_t> words(divideUp(voxelCount(shape), 64));
  for (std::size_t i = 0; i < flags.size(); ++i) words[i / 64] |= std::uint64_t{flags[i]} << (i % 64);
  return {shape, executor.upload(words)};
}

inline Flags flagsOf(const Executor& executor, const Mask& mask) {
  const std::vector<std::uint64_t> words = executor.download(mask.words);
  Flags flags(voxelCount(mask.shape));
  for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = (words[i / 64] >> (i % 64)) & 1;
  return flags;
}

}  // namespace warplens::test
