#include <arrow/array.h>
#include <arrow/chunked_array.h>
#include <arrow/table.h>

#include "app/io/tables/arrow_table.hpp"
#include "app/io/tables/column_builder.hpp"
#include "app/io/tables/columns.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::io {

Column timestampColumn(const Array& ticks, arrow::TimeUnit::type unit, std::string timeZone) {
  constexpr std::array secondsPerTick{1.0, 1e-3, 1e-6, 1e-9};
  return {.values = {ticks.type(), ticks.bytes(), ticks.validBits(), {.slope = secondsPerTick.at(unit)}},
          .kind = ColumnKind::timestamp,
          .timeZone = std::move(timeZone)};
}

Column fromArrow(const Executor& executor, const std::shared_ptr<arrow::ChunkedArray>& chunks) {
  const Index rows = chunks->length();
  const auto builder = ColumnBuilder::make(executor, chunks->type(), rows);
  // A huge page of float64 is a step, so that no two threads wait for the same one. A large chunk that is the
  // whole column stays in one piece, since it may then stay in its file.
  const bool staysWhole = chunks->num_chunks() == 1 && crowdsHostMemory(rows * chunks->type()->byte_width());
  cpu::forChunks(executor, rows, staysWhole ? rows : Index{1} << 18, [&](Index first, Index end) {
    const auto part = chunks->Slice(first, end - first);
    for (const auto& chunk : part->chunks()) {
      builder->place(first, chunk);
      first += chunk->length();
    }
  });
  return builder->finish();
}

Table fromArrow(Reading& reading, std::shared_ptr<arrow::Table> table) {
  const std::vector<WantedColumn> wanted = onlyNeeded(reading, chooseColumns(reading, table->ColumnNames()));
  arrow::ChunkedArrayVector unconverted = std::exchange(table, nullptr)->columns();
  Table converted;
  for (const auto& [position, name] : wanted) {
    reading.executor.report("Converting columns", position, std::ssize(unconverted));
    converted.columns.push_back(fromArrow(reading.executor, std::exchange(unconverted[position], nullptr)));
    converted.columns.back().name = name;
  }
  return converted;
}

}  // namespace warplens::io
