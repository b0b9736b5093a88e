#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// The elements at `rows`, in that order.
Array gather(const Executor& executor, const Array& array, const Buffer<Index>& rows);
Table gather(const Executor& executor, const Table& table, const Buffer<Index>& rows);

/// Up to `count` rows from `first` on, on the host: a page for a view, or a batch for a writer.
Table fetchRows(const Executor& executor, const Table& table, Index first, Index count);

}  // namespace warplens
