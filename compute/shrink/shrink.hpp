#pragma once

#include "base/expression/syntax.hpp"
#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

enum class Along : std::uint8_t { rows, columns };

/// Treats the columns as a matrix, works out a threshold t for each row or each column from that line's own
/// finite values, and replaces each x with max(x - t, 0). The arithmetic is float64; the result is float32 if
/// every column is. Missing values stay so, and a line whose threshold is missing becomes so.
/// Throws ParameterError for text or a faulty formula.
std::vector<Column> shrink(const Executor& executor, const std::vector<Column>& columns,
                           const expression::Formula& threshold, Along along);

/// The names and functions that a threshold may use, for completion.
std::vector<std::string> thresholdWords();

}  // namespace warplens
