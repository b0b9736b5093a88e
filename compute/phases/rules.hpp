#pragma once

#include <algorithm>

#include "compute/core/sum.hpp"
#include "compute/phases/phases.hpp"

namespace warplens::phasing {

struct PhaseTotals {
  Index count = 0;
  double sum = 0;
  double least = infinity;
  double most = -infinity;

  WARPLENS_HD void merge(const PhaseTotals& other) {
    count += other.count;
    sum += other.sum;
    least = std::min(least, other.least);
    most = std::max(most, other.most);
  }

  /// Rounding must not take it off a phase of one value.
  [[nodiscard]] double mean() const { return std::clamp(sum / static_cast<double>(count), least, most); }
};

/// Of a few phases a pass, whose totals then stay in registers.
struct SumPhases {
  static constexpr int width = 4;

  struct Value {
    PhaseTotals phases[width];

    WARPLENS_HD void merge(const Value& other) {
      for (int i = 0; i < width; ++i) phases[i].merge(other.phases[i]);
    }
  };

  ArrayView values;
  /// Phase i is above bound i, up to the next.
  double bounds[width + 1];

  WARPLENS_HD void operator()(Index voxel, Value& total) const {
    const double value = values.value(voxel);
    for (int i = 0; i < width; ++i) {
      if (value > bounds[i] && value <= bounds[i + 1]) total.phases[i].merge({1, value, value, value});
    }
  }
};

struct SumSquares {
  using Value = Sum;

  ArrayView values;
  PhasesView phases;
  const double* centers;

  WARPLENS_HD void operator()(Index voxel, Value& total) const {
    const double value = values.value(voxel);
    if (std::isnan(value)) return;
    const double gap = value - centers[phases.of(value)];
    total.sum += gap * gap;
  }
};

struct PaintPhases {
  ArrayView values;
  PhasesView phases;
  std::uint8_t* out;

  WARPLENS_HD void operator()(Index voxel) const {
    out[voxel] = static_cast<std::uint8_t>(phases.of(values.value(voxel)));
  }
};

}  // namespace warplens::phasing
