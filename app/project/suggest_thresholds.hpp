// Thresholds for hysteresis, from the classes that multi-Otsu finds.
#pragma once

#include "base/interval.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::project {

struct ThresholdRecipe {
  int classes = 3;
  /// The outermost class seeds the next one. Otherwise the foreground is that class alone, seeded from its
  /// mean.
  bool growsIntoNext = true;
  /// The outermost class is the darkest, not the brightest.
  bool dark = false;
};

/// Rounded to read well. Of a constant volume both are its value, which finds nothing.
Interval suggestThresholds(const Executor& executor, const Array& values, const ThresholdRecipe& recipe);

}  // namespace warplens::project
