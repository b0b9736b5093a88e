// Lists of rows, in the order in which a view or an export wants them. A list has global numbers, and
// each rank holds a consecutive part of it, as of a column.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/array.hpp"
#include "compute/core/selection.hpp"

namespace warplens {

/// A stable order of a column's rows, with the missing ones last either way. It is shared out evenly.
Buffer<Index> sortedRows(const Executor& executor, const Array& values, bool descending);

/// Those of `rows` that are selected, in the same order.
Buffer<Index> keepSelected(const Executor& executor, const Buffer<Index>& rows, const Selection& selection);

/// Where the selected rows are among `rows`, ascending.
Buffer<Index> placesOfSelected(const Executor& executor, const Buffer<Index>& rows,
                               const Selection& selection);

/// The rows of the `count` greatest values, the greatest first and earlier rows first among equals.
/// The values must be whole numbers that a float64 holds. Only those rows are sorted.
/// Every rank gets this whole list.
Buffer<Index> greatestRows(const Executor& executor, const Array& values, Index count);

}  // namespace warplens
