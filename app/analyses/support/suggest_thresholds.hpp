// Thresholds for hysteresis, from the classes that multi-Otsu finds.
#pragma once

#include "app/model/queries/volume_queries.hpp"
#include "base/interval.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::analyses {

/// With `dark`, the outermost class is the darkest. They are rounded to read well. Of a constant volume both
/// are its value, which finds nothing.
Interval suggestThresholds(const Executor& executor, const Array& values,
                           const model::ThresholdRecipe& recipe, bool dark);

}  // namespace warplens::analyses
