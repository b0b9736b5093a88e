// The measures that make a row of the table of objects. Their sums are of integers, and so repeat.
#pragma once

#include <numbers>

#include "compute/components/rules.hpp"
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
};

struct Totals {
  Extent extent;
  Values values;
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
  using Part = Index;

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
      part += static_cast<Index>(std::rint((stored - least) * half * rest));
    });
  }

  WARPLENS_HD void flush(Index object, Part part) const {
    if (part != 0) addTo(totals[object].values.sum, part);
  }
};

struct ObjectColumns {
  Index* label;
  Index* voxels;
  double* volume;
  double* diameter;
  double* mean;
  double* min;
  double* max;
  std::array<double*, 3> centroid;
  std::array<double*, 3> position;
  std::array<Index*, 3> first;
  std::array<Index*, 3> last;
  std::uint8_t* touchesBorder;
};

struct WriteRows {
  const Totals* totals;
  Box box;
  Affine affine;
  Rescale rescale;
  double voxelVolume;
  /// Of a single slice; otherwise 0.
  double pixelArea;
  ObjectColumns out;

  WARPLENS_HD void operator()(Index row) const {
    const auto& [extent, values] = totals[row];
    const auto voxels = static_cast<double>(extent.voxels);
    out.label[row] = row + 1;
    out.voxels[row] = extent.voxels;
    out.volume[row] = voxels * voxelVolume;
    out.diameter[row] = pixelArea > 0 ? sqrt(4 * voxels * pixelArea / std::numbers::pi)
                                      : cbrt(6 * voxels * voxelVolume / std::numbers::pi);

    const double least = values.count > 0 ? rescale(values.least()) : notANumber;
    const double most = values.count > 0 ? rescale(values.most()) : notANumber;
    out.mean[row] = values.count > 0 ? rescale(values.mean()) : notANumber;
    out.min[row] = std::min(least, most);
    out.max[row] = std::max(least, most);

    Vector3 centroid{};
    bool touches = false;
    for (int axis = 0; axis < 3; ++axis) {
      centroid[axis] = static_cast<double>(extent.sum[axis]) / voxels;
      out.centroid[axis][row] = centroid[axis] + static_cast<double>(box.first[axis]);
      out.first[axis][row] = extent.first[axis] + box.first[axis];
      out.last[axis][row] = extent.last[axis] + box.first[axis];
      touches = touches || (box.shape[axis] > 1 &&
                            (extent.first[axis] == 0 || extent.last[axis] == box.shape[axis] - 1));
    }
    const Vector3 position = affine(centroid);
    for (int world = 0; world < 3; ++world) out.position[world][row] = position[world];
    out.touchesBorder[row] = touches ? 1 : 0;
  }
};

}  // namespace warplens::measuring
