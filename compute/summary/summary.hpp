#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/array.hpp"

namespace warplens {

/// Counts, extremes and mean. One pass the first time; the array remembers the answer.
Summary summarize(const Executor& executor, const Array& array);

}  // namespace warplens
