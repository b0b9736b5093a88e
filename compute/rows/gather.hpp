// Only `fetchRows` is collective. The rest works on this rank's rows; across.hpp has it for those of all.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

template <class Change>
Table withEachArray(Table table, const Change& change) {
  for (Column& column : table.columns) column.values = change(column.values);
  return table;
}

/// The elements at `rows`, in that order.
Array gather(const Executor& executor, const Array& array, const Buffer<Index>& rows);
Table gather(const Executor& executor, const Table& table, const Buffer<Index>& rows);

template <class T>
Buffer<T> gather(const Executor& executor, const Buffer<T>& values, const Buffer<Index>& rows) {
  return gather(executor, Array(values), rows).bytes().template as<T>();
}

/// The reverse: a table of `size` rows, with those of `table` at `rows` and missing values elsewhere.
Table scatter(const Executor& executor, const Table& table, const Buffer<Index>& rows, Index size);

/// An Array's validity bits, from a flag for each element that is missing.
Buffer<std::uint8_t> validBitsOf(const Executor& executor, const Buffer<std::uint8_t>& absent);

/// Up to `count` rows from `first` on, on the host: a page for a view, or a batch for a writer.
/// Every rank names the same global rows, and gets them all.
Table fetchRows(const Executor& executor, const Table& table, Index first, Index count);
/// The listed rows, on the host.
Table fetchRows(const Executor& executor, const Table& table, const std::vector<Index>& rows);

}  // namespace warplens
