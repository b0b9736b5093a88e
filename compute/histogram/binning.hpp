#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "compute/backend/counting.hpp"
#include "compute/core/last_where.hpp"
#include "compute/histogram/histogram.hpp"

namespace warplens {

/// Places a stored number exactly as comparing its float64 value with the edges would.
///
/// A float32 multiply-add estimates the position. That settles the bin unless the estimate lies within its
/// own error bound of an edge, and only then is that edge read, and float64 needed.
///
/// Slot 0 is below the range, 1 to `bins` are the bins, then come above and missing.
struct Binning {
  /// For each edge, the least value that is past it.
  const double* edges = nullptr;
  int bins = 0;
  Rescale rescale;
  bool isRescaled = false;
  /// It is false if float32 cannot tell the bins apart, so that each value is searched for.
  bool isEstimated = false;
  /// The estimate is made from the logarithm of the stored number.
  bool logarithmic = false;
  /// A stored number near the range. Measuring from there keeps the estimate good far from zero.
  float origin = 0;
  float slope = 0;
  float intercept = 0;
  /// How far from the middle of a slot an estimate may be trusted.
  float trusted = 0;

  [[nodiscard]] WARPLENS_HD int aboveSlot() const { return bins + 1; }
  [[nodiscard]] WARPLENS_HD int missingSlot() const { return bins + 2; }
  [[nodiscard]] WARPLENS_HD int slots() const { return bins + 3; }
  [[nodiscard]] WARPLENS_HD bool isBin(int slot) const { return slot >= 1 && slot <= bins; }

  WARPLENS_HD void expectPlain(ArrayView& values, ScalarType type, const auto& expect) {
    values.expectPlain(type, expect);
    expect(isRescaled, false);
    expect(logarithmic, false);
    expect(isEstimated, true);
  }

  /// A place past the last row counts as missing.
  [[nodiscard]] WARPLENS_HD Batch<int> slotsOf(const ArrayView& values, Index batch) const {
    const bool fitsFloat = values.type == ScalarType::float32 || sizeOf(values.type) <= 2;
    return fitsFloat ? slotsOf(storedBatch<float>(values, batch))
                     : slotsOf(storedBatch<double>(values, batch));
  }

  template <class Real>
  [[nodiscard]] WARPLENS_HD Batch<int> slotsOf(const Batch<Real>& stored) const {
    if (!isEstimated) return mapBatch(stored, [this](Real number) { return search(rescale(number)); });

    // Adding this leaves the nearest whole number in the low bits, faster than a conversion gives it.
    constexpr float rounder = 0x1.8p23F;
    const Batch<float> positions = estimate(stored);
    Batch<int> slots;
    Batch<float> offsets;
    int unsure = 0;
#ifdef __CUDACC__
    WARPLENS_UNROLL
#else
#pragma GCC unroll 1  // Once unrolled, it would not be vectorised.
#endif
    for (int row = 0; row < batchSize; ++row) {
      // Slot s has its middle at s. A NaN leaves an offset that is not trusted.
      const float rounded = positions[row] + rounder;
      constexpr auto zero = std::bit_cast<int>(rounder);
      slots[row] = std::min(std::max(std::bit_cast<int>(rounded), +zero), zero + aboveSlot()) - zero;
      offsets[row] = positions[row] - (rounded - rounder);
      unsure |= fabsf(offsets[row]) < trusted ? 0 : 1;
    }
    if (unsure == 0) return slots;

    // Gaps are common, and must not send their neighbours through float64.
    int isNearEdge = 0;
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) isNearEdge |= fabsf(offsets[row]) >= trusted ? 1 : 0;
    if (isNearEdge != 0) {
      Batch<double> values = mapBatch(stored, [](Real number) -> double { return number; });
      if (isRescaled) values = mapBatch(values, rescale);
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) {
        slots[row] =
            settle(values[row], std::min(std::max(slots[row] - (offsets[row] < 0 ? 1 : 0), 0), +bins));
      }
    }
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row)
      slots[row] = std::isnan(positions[row]) ? missingSlot() : slots[row];
    return slots;
  }

 private:
  template <class Real>
  [[nodiscard]] WARPLENS_HD Batch<float> estimate(const Batch<Real>& stored) const {
    if (!logarithmic) {
      return mapBatch(stored,
                      [this](Real one) { return fmaf(static_cast<float>(one - origin), slope, intercept); });
    }
    return mapBatch(stored, [this](Real one) {
      // Only a missing number may give a NaN.
      constexpr float least = std::numeric_limits<float>::min();
      const auto narrow = static_cast<float>(one);
      return fmaf(log2f(narrow < least ? least : narrow), slope, intercept);
    });
  }

  /// The slot is the number of edges that the value is past.
  [[nodiscard]] WARPLENS_HD int settle(double value, int nearEdge) const {
    return nearEdge + (value >= edges[nearEdge] ? 1 : 0);
  }

  [[nodiscard]] WARPLENS_HD int search(double value) const {
    if (std::isnan(value)) return missingSlot();
    return settle(value,
                  static_cast<int>(lastWhere(bins + 1, [&](Index edge) { return edges[edge] <= value; })));
  }
};

/// Gives each row its slot.
struct PlaceInSlots {
  ArrayView values;
  Binning binning;

  WARPLENS_HD void usualCase(const auto& expect) { binning.expectPlain(values, ScalarType::float32, expect); }
  auto rowInputs() { return std::tie(values); }

  WARPLENS_HD Batch<int> operator()(Index batch) const {
    Batch<int> slots = binning.slotsOf(values, batch);
    if (const RowBits rows = rowsOf(batch, values.size); rows != allRows) {
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) slots[row] = hasRow(rows, row) ? slots[row] : nowhere;
    }
    return slots;
  }
};

/// Equal bins over a range: numpy.linspace's edges, or numpy.geomspace's, on the host and on the executor's
/// device.
class EvenBins {
 public:
  /// Throws ParameterError if the range is not finite and ascending.
  EvenBins(const Executor& executor, Interval range, Index bins, Closed closed = Closed::left,
           bool logarithmic = false);

  /// Gives the bins of `whole` again, which `parameters` or countCategories gave.
  static EvenBins of(const Executor& executor, const Histogram& whole, const HistogramParameters& parameters);

  [[nodiscard]] const std::vector<double>& edges() const { return edges_; }

  /// Valid while this object lives.
  [[nodiscard]] Binning binning(Rescale rescale) const;

 private:
  std::vector<double> edges_;
  Buffer<double> deviceEdges_;
  bool logarithmic_;
};

}  // namespace warplens
