#pragma once

#include "base/interval.hpp"
#include "compute/backend/executor.hpp"

namespace warplens {

/// Gives the range that a first view should span: the finite minimum to maximum, unless far values would
/// squeeze the others into a small part of it. An end that is cut is a round number. It is {0, 1} if there is
/// no finite value, and its ends are equal if all are.
Interval bulkRange(const Executor& executor, const Array& values);

}  // namespace warplens
