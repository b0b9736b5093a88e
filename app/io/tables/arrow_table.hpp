// Between Arrow's tables and ours.
#pragma once

#include <arrow/type_fwd.h>

#include <functional>

#include "app/io/reading.hpp"

namespace warplens::io {

/// An unnamed column on the host.
Column fromArrow(const Executor& executor, const std::shared_ptr<arrow::ChunkedArray>& chunks);

/// The chosen columns. Each of Arrow's is let go as soon as it is converted.
Table fromArrow(Reading& reading, std::shared_ptr<arrow::Table> table);

/// Ticks since 1970 as a timestamp column.
Column timestampColumn(const Array& ticks, arrow::TimeUnit::type unit, std::string timeZone);

/// Hands `write` the table in batches, which are valid during the call. There is always at least one.
void forEachBatch(const Executor& executor, const Table& table,
                  const std::function<void(const arrow::RecordBatch&)>& write);

}  // namespace warplens::io
