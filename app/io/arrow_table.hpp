// Between Arrow's tables and ours.
#pragma once

#include <arrow/type_fwd.h>

#include <functional>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::io {

/// An unnamed column on the host.
Column fromArrow(const Executor& executor, const std::shared_ptr<arrow::ChunkedArray>& chunks);

/// Ticks since 1970 as a timestamp column.
Column timestampColumn(const Array& ticks, arrow::TimeUnit::type unit, std::string timeZone);

enum class Formulas : std::uint8_t { keep, guard };

/// Hands `write` the table in batches, which are valid during the call. There is always at least one.
void forEachBatch(const Executor& executor, const Table& table, Formulas formulas,
                  const std::function<void(const arrow::RecordBatch&)>& write);

}  // namespace warplens::io
