#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"
#include "compute/dedup/pair_keys.hpp"

namespace warplens::pairs {

/// Two columns as integers that sort as their ids do.
struct Ids {
  Array first;
  Array second;
};

/// Throws ParameterError unless the column holds whole numbers or text.
void requireIds(const Executor& executor, const Column& column);

/// Integers that can also be compared across the two columns. Beside text, any other id counts as its text.
Ids comparableIds(const Executor& executor, const Column& first, const Column& second);

/// Valid while `ids` lives. If `unordered`, they must be comparable.
PairView viewPairs(const Executor& executor, const Ids& ids, bool unordered);

}  // namespace warplens::pairs
