// The totals that make a row of the table of objects. Their sums are of integers, and so repeat.
#pragma once

#include "compute/components/rules.hpp"
#include "compute/components/wide_sum.hpp"
#include "compute/core/sort_keys.hpp"

namespace warplens::measuring {

struct Extent {
  static constexpr Index far = std::numeric_limits<Index>::max();

  Index voxels = 0;
  Shape sum{};
  Shape first{far, far, far};
  Shape last{};
  Index touchesOutline = 0;

  WARPLENS_HD void merge(const Extent& other) {
    voxels += other.voxels;
    for (int axis = 0; axis < 3; ++axis) {
      sum[axis] += other.sum[axis];
      first[axis] = std::min(first[axis], other.first[axis]);
      last[axis] = std::max(last[axis], other.last[axis]);
    }
    touchesOutline |= other.touchesOutline;
  }
};

/// Of the distances from an object's least value, times 2 to the power of its exponent.
struct Distances {
  Index sum = 0;
  WideSum squares;

  WARPLENS_HD void merge(const Distances& other) {
    sum += other.sum;
    squares.merge(other.squares);
  }
};

/// Of the stored numbers that are not missing.
struct Values {
  Index count = 0;
  std::uint64_t leastKey = ~std::uint64_t{0};
  std::uint64_t mostKey = 0;

  WARPLENS_HD void merge(const Values& other) {
    count += other.count;
    leastKey = std::min(leastKey, other.leastKey);
    mostKey = std::max(mostKey, other.mostKey);
  }

  [[nodiscard]] WARPLENS_HD double least() const { return fromSortKey<double>(leastKey); }
  [[nodiscard]] WARPLENS_HD double most() const { return fromSortKey<double>(mostKey); }
  [[nodiscard]] WARPLENS_HD bool hasSpread() const {
    return leastKey < mostKey && std::isfinite(most() - least());
  }

  /// Each object has its own, so an outlier elsewhere costs it no digit. Being of 2, it keeps integers exact.
  [[nodiscard]] WARPLENS_HD int exponent() const { return summandBits(count) - 1 - ilogb(most() - least()); }

  [[nodiscard]] WARPLENS_HD double mean(const Distances& distances) const {
    if (!hasSpread()) return least() == most() ? least() : least() / 2 + most() / 2;
    return least() + scalbn(static_cast<double>(distances.sum) / static_cast<double>(count), -exponent());
  }

  [[nodiscard]] WARPLENS_HD double total(const Distances& distances) const {
    const auto size = static_cast<double>(count);
    return hasSpread() ? least() * size + scalbn(static_cast<double>(distances.sum), -exponent())
                       : mean(distances) * size;
  }

  [[nodiscard]] WARPLENS_HD double deviation(const Distances& distances) const {
    if (!hasSpread()) return std::isfinite(most() - least()) ? 0 : notANumber;
    return scalbn(std::sqrt(covariance(count, distances.sum, distances.sum, distances.squares)), -exponent());
  }
};

/// See Moments.
struct Products {
  std::array<WideSum, 6> sums;

  WARPLENS_HD void merge(const Products& other) {
    for (int i = 0; i < 6; ++i) sums[i].merge(other.sums[i]);
  }
};

template <class Visit>
WARPLENS_HD void forEachStored(const ArrayView& values, Index first, Index length, const Visit& visit) {
  visitScalar(values.type, [&](auto zero) {
    for (Index i = first; i < first + length; ++i) {
      if (const auto stored = static_cast<double>(values.typed<decltype(zero)>()[i]); !std::isnan(stored))
        visit(stored);
    }
  });
}

struct Extremes {
  struct Part {
    Extent extent;
    Index count = 0;
    double least = infinity;
    double most = -infinity;
  };

  Shape shape;
  Index firstVoxel;
  ArrayView values;
  Extent* extents;
  Values* ranges;

  WARPLENS_HD void add(Index /*object*/, Index first, Index length, Part& part) const {
    const Shape start = voxelAt(firstVoxel + first, shape);
    Extent& extent = part.extent;
    extent.voxels += length;
    extent.sum[0] += length * (length - 1) / 2;
    for (int axis = 0; axis < 3; ++axis) {
      extent.sum[axis] += start[axis] * length;
      extent.first[axis] = std::min(extent.first[axis], start[axis]);
      extent.last[axis] = std::max(extent.last[axis], start[axis] + (axis == 0 ? length - 1 : 0));
    }
    forEachStored(values, first, length, [&](double stored) {
      ++part.count;
      part.least = std::min(part.least, stored);
      part.most = std::max(part.most, stored);
    });
  }

  WARPLENS_HD void flush(Index object, const Part& part) const {
    Extent& total = extents[object];
    addTo(total.voxels, part.extent.voxels);
    for (int axis = 0; axis < 3; ++axis) {
      addTo(total.sum[axis], part.extent.sum[axis]);
      lowerTo(total.first[axis], part.extent.first[axis]);
      raiseTo(total.last[axis], part.extent.last[axis]);
    }
    addTo(ranges[object].count, part.count);
    lowerTo(ranges[object].leastKey, toSortKey(part.least));
    raiseTo(ranges[object].mostKey, toSortKey(part.most));
  }
};

/// After Extremes.
struct ValueSums {
  struct Part {
    Index sum = 0;
    Int128 squares = 0;
  };

  ArrayView values;
  /// They are those of the whole objects.
  const Values* ranges;
  Distances* distances;

  WARPLENS_HD void add(Index object, Index first, Index length, Part& part) const {
    const Values& known = ranges[object];
    if (!known.hasSpread()) return;
    const double least = known.least();
    const int exponent = known.exponent();
    // In two halves, since the whole may be beyond float64.
    const double half = scalbn(1.0, exponent / 2);
    const double rest = scalbn(1.0, exponent - exponent / 2);
    forEachStored(values, first, length, [&](double stored) {
      const auto distance = static_cast<Index>(std::rint((stored - least) * half * rest));
      part.sum += distance;
      part.squares += Int128{distance} * distance;
    });
  }

  WARPLENS_HD void flush(Index object, const Part& part) const {
    if (part.sum == 0) return;
    addTo(distances[object].sum, part.sum);
    distances[object].squares.add(part.squares);
  }
};

/// Of the indices along two axes: each with itself, and then each with the next.
struct Moments {
  /// A block's sums fit while no axis has more than 2^27 voxels.
  using Part = std::array<std::uint64_t, 6>;

  Shape shape;
  Index firstVoxel;
  Products* products;

  WARPLENS_HD void add(Index /*object*/, Index first, Index length, Part& part) const {
    const auto [x, y, z] = voxelAt(firstVoxel + first, shape);
    const Index sumOfSteps = length * (length - 1) / 2;
    const Index sumOfX = x * length + sumOfSteps;
    part[0] += x * (sumOfX + sumOfSteps) + sumOfSteps * (2 * length - 1) / 3;
    part[1] += y * y * length;
    part[2] += z * z * length;
    part[3] += sumOfX * y;
    part[4] += y * z * length;
    part[5] += z * sumOfX;
  }

  WARPLENS_HD void flush(Index object, const Part& part) const {
    WARPLENS_UNROLL
    for (int i = 0; i < 6; ++i) products[object].sums[i].add(part[i]);
  }
};

/// Marks the objects that have a voxel of an outline.
struct TouchOutline {
  LabelsView labels;
  const Word* outline;
  Extent* extents;

  WARPLENS_HD void operator()(Index word) const {
    if (outline[word] == 0) return;
    labels.forEachIn(word, [&](Index label, Word bits) {
      if ((bits & outline[word]) != 0) raiseTo(extents[label - 1].touchesOutline, Index{1});
    });
  }
};

}  // namespace warplens::measuring
