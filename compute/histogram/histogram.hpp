#pragma once

#include <optional>
#include <vector>

#include "base/bins.hpp"
#include "base/interval.hpp"
#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

inline constexpr Index maxHistogramBins = 1'000'000;

struct HistogramParameters {
  /// By default chosen from the number of values, and a whole number wide for whole numbers.
  std::optional<Index> bins;
  /// By default the finite minimum to maximum, widened by 0.5 each way if those are equal.
  std::optional<Interval> range;
  Closed closed = Closed::left;
  /// Each count includes those of the bins before it, but not `below`.
  bool cumulative = false;
  /// The bins are even in log10, by default from the least positive value to the maximum. Values at or below
  /// zero count as `below`. Throws ParameterError "log" if no value is positive.
  bool logarithmic = false;
};

/// Counts as numpy.histogram does on the float64 values. Throws Error if every value is missing.
Histogram histogram(const Executor& executor, const Array& values, const HistogramParameters& parameters);

/// A bin for each entry of a text column's dictionary, centred on its code.
Histogram countCategories(const Executor& executor, const Column& column, bool cumulative = false);

/// The range that holds all but about `share` of the counted values at each end. Not for cumulative counts.
Interval centralRange(const Histogram& histogram, double share);

/// The finite minimum to maximum, widened if those are equal.
Interval defaultRange(const Summary& summary);
/// Rice's rule, kept to what a screen can show.
Index pleasantBinCount(Index values);

}  // namespace warplens
