#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "compute/core/array.hpp"
#include "compute/histogram/histogram.hpp"

namespace warplens {

/// Places a stored number exactly as comparing its float64 value with the edges would.
///
/// One float32 multiply-add estimates the position. That settles the bin unless the estimate lies within
/// its own error bound of an edge, and only then are the edges read.
///
/// Slot 0 is below the range, 1 to `bins` are the bins, then come above and missing.
struct Binning {
  const double* edges = nullptr;
  int bins = 0;
  Closed closed = Closed::left;
  Rescale rescale;
  float slope = 0;
  float intercept = 0;
  /// How far from the middle of a slot an estimate may be trusted. Negative if nowhere.
  float trusted = -1;

  [[nodiscard]] WARPLENS_HD int aboveSlot() const { return bins + 1; }
  [[nodiscard]] WARPLENS_HD int missingSlot() const { return bins + 2; }
  [[nodiscard]] WARPLENS_HD int slots() const { return bins + 3; }
  [[nodiscard]] WARPLENS_HD bool isBin(int slot) const { return slot >= 1 && slot <= bins; }

  template <class T>
  [[nodiscard]] WARPLENS_HD int slotOf(T stored) const {
    // Slot s has its middle at s. Plain comparisons clamp, because they let a NaN through.
    float position = fmaf(static_cast<float>(stored), slope, intercept);
    position = position < 0 ? 0 : position;
    position = position > static_cast<float>(aboveSlot()) ? static_cast<float>(aboveSlot()) : position;
    const float slot = rintf(position);
    if (fabsf(position - slot) < trusted) return static_cast<int>(slot);
    return slotByEdges(rescale(static_cast<double>(stored)));
  }

  [[nodiscard]] WARPLENS_HD int slotAt(const ArrayView& values, Index i) const {
    if (!values.isValid(i)) return missingSlot();
    if (values.type == ScalarType::float32) return slotOf(values.typed<float>()[i]);
    return slotOf(values.stored<double>(i));
  }

  [[nodiscard]] WARPLENS_HD int slotByEdges(double value) const {
    if (std::isnan(value)) return missingSlot();
    if (value < edges[0]) return 0;
    if (value > edges[bins]) return aboveSlot();
    const auto isPast = [&](int edge) {
      return closed == Closed::left ? value >= edges[edge] : value > edges[edge];
    };
    int bin = std::min(static_cast<int>((value - edges[0]) / (edges[bins] - edges[0]) * bins), bins - 1);
    while (bin > 0 && !isPast(bin)) --bin;
    while (bin < bins - 1 && isPast(bin + 1)) ++bin;
    return bin + 1;
  }
};

/// Equal bins over a range: numpy.linspace's edges, on the host and on the executor's device.
class EvenBins {
 public:
  /// Throws ParameterError if the range is not finite and ascending.
  EvenBins(const Executor& executor, Interval range, Index bins);

  [[nodiscard]] const std::vector<double>& edges() const { return edges_; }

  /// Valid while this object lives.
  [[nodiscard]] Binning binning(Rescale rescale, Closed closed = Closed::left) const;

 private:
  std::vector<double> edges_;
  Buffer<double> deviceEdges_;
};

namespace cuda {

/// The number of values in each slot.
std::vector<Index> countSlots(const Executor& executor, const ArrayView& values, const Binning& binning);

}  // namespace cuda
}  // namespace warplens
