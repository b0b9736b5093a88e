// Between Arrow's tables and ours.
#pragma once

#include <arrow/type_fwd.h>

#include <functional>

#include "app/io/reading.hpp"
#include "compute/backend/pipeline.hpp"

namespace warplens::io {

/// An unnamed column on the host.
Column fromArrow(const Executor& executor, const std::shared_ptr<arrow::ChunkedArray>& chunks);

/// The chosen columns. Each of Arrow's is let go as soon as it is converted.
Table fromArrow(Reading& reading, std::shared_ptr<arrow::Table> table);

/// Ticks since 1970 as a timestamp column.
Column timestampColumn(const Array& ticks, arrow::TimeUnit::type unit, std::string timeZone);

/// Hands `encode` the table in batches of `rows`, on all cores, and runs what it gives back in their order.
/// There is always at least one batch, and each is valid until that has run. The first rank gets them all.
void writeInBatches(
    const Executor& executor, const Table& table, Index rows,
    const std::function<cpu::OrderedStage(const std::shared_ptr<arrow::RecordBatch>&)>& encode);

/// Gives the rows of a batch for a format that has no wish of its own.
Index usualBatchRows(const Table& table);

}  // namespace warplens::io
