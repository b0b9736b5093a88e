#pragma once

#include <optional>

#include "compute/summary/spread.hpp"

namespace warplens {

/// The deviation of the values without their far outliers, if those make it over ten times as large.
/// `spread` is that of all of the same rows. docs/clustering.md says what counts as far.
std::optional<double> deviationWithoutOutliers(const Executor& executor, const Array& values,
                                               const Spread& spread, RowFilter rows = {});

}  // namespace warplens
