// Small whole numbers that stand for a column's distinct values, so that work is done once for each value.
// They are those of one rank's rows, so nothing here is collective.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/selection.hpp"

namespace warplens {

struct Factorized {
  /// Each row's place among the distinct values in ascending order, or `nowhere` if its value is missing.
  Buffer<std::int32_t> codes;
  /// The first row that has each of those values.
  Buffer<Index> firstRows;
};

/// Throws Error if there are more distinct values than an int32 can count.
Factorized factorize(const Executor& executor, const Array& values);

/// The same for the combinations of several arrays' values that occur. One with a missing part is missing.
Factorized factorize(const Executor& executor, const std::vector<Array>& parts);

/// Gives `entries[code]` for each row, or a missing value where the code is missing or `nowhere`.
Array decode(const Executor& executor, const Array& codes, const Array& entries);

}  // namespace warplens
