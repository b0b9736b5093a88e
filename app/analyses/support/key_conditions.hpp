// Conditions that select the rows with certain keys.

#pragma once

#include <string>
#include <vector>

#include "compute/core/table.hpp"

namespace warplens::analyses {

/// A longer condition would be too slow to pass around at every move of the mouse.
inline constexpr Index mostKeysInCondition = 10'000;

/// Takes a table of keys on the host, and an expression for each of its columns. Throws Error for too many.
std::string keysCondition(const Table& keys, const std::vector<std::string>& subjects);

/// Gives a condition for each row of a table on the host, whose first columns are those keys.
std::vector<std::string> conditionOfEachRow(const Table& rows, const std::vector<std::string>& keyColumns);

}  // namespace warplens::analyses
