#pragma once

#include <algorithm>
#include <vector>

#include "base/geometry.hpp"

namespace warplens {

/// The rows or slices from `begin` up to `end`.
struct Range {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] Index size() const { return end - begin; }
  [[nodiscard]] bool empty() const { return end == begin; }
  [[nodiscard]] bool contains(Index i) const { return i >= begin && i < end; }
  /// Gives the part that lies in the other range, which may be empty.
  [[nodiscard]] Range within(Range other) const {
    const Index first = std::clamp(begin, other.begin, other.end);
    return {first, std::clamp(end, first, other.end)};
  }
  [[nodiscard]] Range times(Index factor) const { return {begin * factor, end * factor}; }
  bool operator==(const Range&) const = default;
};

/// It says which consecutive rows each rank holds. A rank may hold none.
struct Partition {
  /// It has each rank's first row, and then the number of all rows.
  std::vector<Index> starts;
  int rank = 0;

  [[nodiscard]] Index total() const { return starts.back(); }
  [[nodiscard]] Range of(int holder) const { return {starts[holder], starts[holder + 1]}; }
  [[nodiscard]] Range own() const { return of(rank); }
  [[nodiscard]] int holderOf(Index row) const {
    return static_cast<int>(std::ranges::upper_bound(starts, row) - starts.begin()) - 1;
  }
};

/// It is one rank's part of a volume: some consecutive slices along z, or none.
struct Slab {
  Range slices;
  /// It is the shape of just those slices.
  Shape shape{};

  static Slab of(const Shape& whole, Range slices) { return {slices, {whole[0], whole[1], slices.size()}}; }

  /// Gives the positions of its voxels in the whole volume.
  [[nodiscard]] Range voxels() const { return slices.times(shape[0] * shape[1]); }
  [[nodiscard]] Box box() const { return {{0, 0, slices.begin}, shape}; }
};

}  // namespace warplens
