#pragma once

#include "base/interval.hpp"
#include "compute/backend/executor.hpp"
#include "compute/core/array.hpp"
#include "compute/core/selection.hpp"

namespace warplens {

/// Of finite values.
struct Spread {
  Index count = 0;
  double sum = 0;
  double mean = notANumber;
  /// The root of the mean squared distance from the mean.
  double deviation = notANumber;
  double min = notANumber;
  double max = notANumber;

  /// With n - 1 in place of n, as spreadsheets, R and pandas give it.
  [[nodiscard]] double sampleDeviation() const;
};

Spread measureSpread(const Executor& executor, const Array& values, RowFilter rows = {},
                     Interval within = {-infinity, infinity});

/// The power of two that brings `magnitude` just under 1. Scaling by it rounds nothing.
double scaleToUnit(double magnitude);

}  // namespace warplens
