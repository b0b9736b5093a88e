#pragma once

#include "base/interval.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::analyses {

/// Fits the thresholds of hysteresis to the peaks of a volume's histogram; docs/volumes.md has the rule. Of a
/// constant volume both are its value, which finds nothing.
Interval fitThresholds(const Executor& executor, const Array& values, bool dark);

}  // namespace warplens::analyses
