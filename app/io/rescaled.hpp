#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/array.hpp"

namespace warplens::io {

/// The true values, for a format that has no slope: as float64 on the host if they differ from the stored
/// numbers, else the array itself.
Array withRescaleApplied(const Executor& executor, const Array& array);

}  // namespace warplens::io
