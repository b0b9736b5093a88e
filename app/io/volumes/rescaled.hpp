#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/array.hpp"

namespace warplens::io {

/// The true values, for a format that has no slope. If they differ from the stored numbers, they come on the
/// host: as int16 or int32 if they are whole and fit, as in a CT scan, and else as `otherwise`.
Array withRescaleApplied(const Executor& executor, const Array& array,
                         ScalarType otherwise = ScalarType::float64);

}  // namespace warplens::io
