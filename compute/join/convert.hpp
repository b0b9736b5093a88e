// Moves values between columns of different types, dictionaries and ticks.
#pragma once

#include <optional>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::joining {

/// Gives the column's values as `model` would store them, and missing where it could not do so exactly. Both
/// hold text, or both times, or neither holds either.
Array storedLike(const Executor& executor, const Column& column, const Column& model);

/// Its rows are missing if it has no column.
struct ColumnPart {
  std::optional<Column> column;
  Index rows = 0;
};

/// Gives the parts in turn, in a type that holds them all. At least one has a column. The result is shared
/// out evenly.
Column stackColumns(const Executor& executor, std::vector<ColumnPart> parts);

/// Gives the elements at the positions. Where one is negative, an integer is missing if `hasGaps`, and else
/// 0. It is not collective.
template <class Position>
Array take(const Executor& executor, const Array& array, const Buffer<Position>& positions, bool hasGaps);

/// The column holds times.
Index nanosecondsPerTick(const Column& column);

/// Gives the column with a type, dictionary and ticks that hold all of them, and no values. If it is text,
/// all must be text before they are stored in it, and then it has no dictionary unless they were.
Column commonColumn(const Executor& executor, const std::vector<Column>& columns);

}  // namespace warplens::joining
