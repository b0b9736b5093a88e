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
};

/// Of the stored numbers that are not missing.
struct Values {
  Index count = 0;
  std::uint64_t leastKey = ~std::uint64_t{0};
  std::uint64_t mostKey = 0;
  /// Of the distances from the least, times 2 to the `exponent`.
  Index sum = 0;
  WideSum squares;

  [[nodiscard]] WARPLENS_HD double least() const { return fromSortKey<double>(leastKey); }
  [[nodiscard]] WARPLENS_HD double most() const { return fromSortKey<double>(mostKey); }
  [[nodiscard]] WARPLENS_HD bool hasSpread() const {
    return leastKey < mostKey && std::isfinite(most() - least());
  }

  /// Each object has its own, so an outlier elsewhere costs it no digit. Being of 2, it keeps integers exact.
  [[nodiscard]] WARPLENS_HD int exponent() const { return summandBits(count) - 1 - ilogb(most() - least()); }

  [[nodiscard]] WARPLENS_HD double mean() const {
    if (!hasSpread()) return least() == most() ? least() : least() / 2 + most() / 2;
    return least() + scalbn(static_cast<double>(sum) / static_cast<double>(count), -exponent());
  }

  [[nodiscard]] WARPLENS_HD double total() const {
    const auto size = static_cast<double>(count);
    return hasSpread() ? least() * size + scalbn(static_cast<double>(sum), -exponent()) : mean() * size;
  }

  [[nodiscard]] WARPLENS_HD double deviation() const {
    if (!hasSpread()) return std::isfinite(most() - least()) ? 0 : notANumber;
    return scalbn(std::sqrt(covariance(count, sum, sum, squares)), -exponent());
  }
};

struct Totals {
  Extent extent;
  Values values;
  /// See Moments.
  std::array<WideSum, 6> products;
  int touchesOutline = 0;
};

struct StartTotals {
  Totals* totals;

  WARPLENS_HD void operator()(Index object) const { totals[object] = {}; }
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
  ArrayView values;
  Totals* totals;

  WARPLENS_HD void add(Index /*object*/, Index first, Index length, Part& part) const {
    const Shape start = voxelAt(first, shape);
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
    Totals& total = totals[object];
    addTo(total.extent.voxels, part.extent.voxels);
    for (int axis = 0; axis < 3; ++axis) {
      addTo(total.extent.sum[axis], part.extent.sum[axis]);
      lowerTo(total.extent.first[axis], part.extent.first[axis]);
      raiseTo(total.extent.last[axis], part.extent.last[axis]);
    }
    addTo(total.values.count, part.count);
    lowerTo(total.values.leastKey, toSortKey(part.least));
    raiseTo(total.values.mostKey, toSortKey(part.most));
  }
};

/// After Extremes.
struct ValueSums {
  struct Part {
    Index sum = 0;
    Int128 squares = 0;
  };

  ArrayView values;
  Totals* totals;

  WARPLENS_HD void add(Index object, Index first, Index length, Part& part) const {
    const Values& known = totals[object].values;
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
    addTo(totals[object].values.sum, part.sum);
    totals[object].values.squares.add(part.squares);
  }
};

/// Of the indices along two axes: each with itself, and then each with the next.
struct Moments {
  /// A block's sums fit while no axis has more than 2^27 voxels.
  using Part = std::array<std::uint64_t, 6>;

  Shape shape;
  Totals* totals;

  WARPLENS_HD void add(Index /*object*/, Index first, Index length, Part& part) const {
    const auto [x, y, z] = voxelAt(first, shape);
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
    for (int i = 0; i < 6; ++i) totals[object].products[i].add(part[i]);
  }
};

/// Marks the objects that share a face with a voxel outside a region.
struct TouchOutline {
  LabelsView labels;
  segmenting::MaskView region;
  Totals* totals;

  WARPLENS_HD void operator()(Index word) const {
    if (labels.runs.mask.words[word] == 0) return;
    const auto neighbours = segmenting::Neighbours::of(word, labels.runs.shape);
    const Index first = word * wordBits;
    Word outline = 0;
    Index stride = 1;
    for (int axis = 0; axis < 3; ++axis) {
      outline |= neighbours.before[axis] & ~region.from(first - stride);
      outline |= neighbours.after[axis] & ~region.from(first + stride);
      stride *= labels.runs.shape[axis];
    }
    if (outline == 0) return;
    labels.forEachIn(word, [&](Index label, Word bits) {
      if ((bits & outline) != 0) raiseTo(totals[label - 1].touchesOutline, 1);
    });
  }
};

}  // namespace warplens::measuring
