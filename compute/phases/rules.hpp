#pragma once

#include <algorithm>

#include "compute/core/batch.hpp"
#include "compute/core/finite_totals.hpp"
#include "compute/phases/phases.hpp"

namespace warplens::phasing {

/// Of a few phases a pass, whose totals then stay in registers. `Real` must hold every value exactly.
template <class Real>
struct SumPhases {
  static constexpr int width = 3;

  struct Value {
    FiniteTotals<Real> phases[width];

    WARPLENS_HD void merge(const Value& other) {
      WARPLENS_UNROLL
      for (int i = 0; i < width; ++i) phases[i].merge(other.phases[i]);
    }
  };

  ArrayView values;
  /// Phase i is above bound i, up to the next.
  Real bounds[width + 1];

  WARPLENS_HD Batch<Real> operator()(Index batch) const {
    if constexpr (std::is_same_v<Real, float>) {
      return storedBatch<float>(values, batch);
    } else {
      return valueBatch(values, batch);
    }
  }

  template <int Count>
  WARPLENS_HD void add(const Packet<Real, Count>& voxels, Value& total) const {
    constexpr auto none = static_cast<Real>(notANumber);
    WARPLENS_UNROLL
    for (int phase = 0; phase < width; ++phase) {
      const Real low = bounds[phase];
      const Real high = bounds[phase + 1];
      if (low == high) continue;
      Packet<Real, Count> members;
      WARPLENS_UNROLL
      for (int i = 0; i < Count; ++i) {
        const Real voxel = voxels[i];
        members[i] = voxel > low && voxel <= high ? +voxel : none;
      }
      total.phases[phase].add(members);
    }
  }
};

struct SumSquares {
  using Value = ReproducibleSum;

  ArrayView values;
  PhasesView phases;
  const double* centers;

  WARPLENS_HD Batch<double> operator()(Index batch) const { return valueBatch(values, batch); }

  template <int Count>
  WARPLENS_HD void add(const Packet<double, Count>& voxels, Value& total) const {
    Packet<double, Count> terms;
    WARPLENS_UNROLL
    for (int i = 0; i < Count; ++i) terms[i] = centers[0];
    for (int phase = 1; phase < phases.count; ++phase) {
      const double bound = phases.bounds[phase - 1];
      const double center = centers[phase];
      WARPLENS_UNROLL
      for (int i = 0; i < Count; ++i) terms[i] = voxels[i] > bound ? center : +terms[i];
    }
    WARPLENS_UNROLL
    for (int i = 0; i < Count; ++i) {
      const double gap = voxels[i] - terms[i];
      terms[i] = FloatBits<double>::of(voxels[i]).isFinite() ? gap * gap : 0;
    }
    total.add(terms);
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
