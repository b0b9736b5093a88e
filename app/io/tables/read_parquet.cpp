#include <arrow/record_batch.h>

#include <atomic>

#include "app/io/tables/arrow_table.hpp"
#include "app/io/tables/column_builder.hpp"
#include "app/io/tables/columns.hpp"
#include "app/io/tables/parquet.hpp"
#include "app/io/tables/parquet_file.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::io {
namespace {

constexpr Index cellsWorthShowingEarly = 30'000'000;
constexpr std::size_t mostFirstColumns = 8;

}  // namespace

Dataset readParquet(Reading& reading) {
  const Executor& executor = reading.executor;
  const auto file = openParquet(reading.path, reading.isPreview ? previewRows : rowsPerBatch, true);
  const std::vector<Index> starts = groupStarts(*file);
  const Range own = reading.rowsToRead(starts.back());
  const Index rows = own.size();
  if (reading.isPreview) return fromArrow(reading, readTopOf(executor, *file, rows));

  const std::vector<parquet::arrow::SchemaField>& fields = file->manifest().schema_fields;
  std::vector<std::string> names(fields.size());
  std::ranges::transform(fields, names.begin(), [](const auto& field) { return field.field->name(); });
  const std::vector<WantedColumn> wanted = onlyNeeded(reading, chooseColumns(reading, names));
  const auto fieldOf = [&](std::size_t i) -> const auto& { return fields[wanted[i].position]; };
  std::atomic<Index> done = 0;
  Table table{std::vector<Column>(wanted.size())};
  std::vector<std::unique_ptr<ColumnBuilder>> builders(wanted.size());
  const auto finishColumn = [&](std::size_t i) {
    table.columns[i] = std::exchange(builders[i], nullptr)->finish();
    table.columns[i].name = wanted[i].name;
  };
  // Finishing is collective, so among several ranks it must wait for the end of the parallel loop.
  const bool finishesAtOnce = executor.shards().isAlone();
  const auto readColumn = [&](std::size_t i) {
    builders[i] = ColumnBuilder::make(executor, fieldOf(i).field->type(), rows);
    forEachBatch(executor, *file, starts, own, leavesOf(fieldOf(i)), [&](Index firstRow, const auto& batch) {
      builders[i]->place(firstRow, batch->column(0));
      executor.report("Reading", done += batch->num_rows(), rows * std::ssize(wanted));
    });
    if (finishesAtOnce) finishColumn(i);
  };
  // No more columns are under way than keep the cores busy, since text takes extra room until it is sorted.
  const Index atOnce = 2 + divideUp(cpu::threadCount(), std::max(file->num_row_groups(), 1));
  const auto readColumns = [&](std::span<const std::size_t> which) {
    std::atomic<std::size_t> next = 0;
    cpu::forChunks(executor, atOnce, 1, [&](Index /*begin*/, Index /*end*/) {
      for (std::size_t i = next++; i < which.size(); i = next++) readColumn(which[i]);
    });
    if (!finishesAtOnce) std::ranges::for_each(which, finishColumn);
  };

  const bool showsFirst = reading.showFirstColumns && rows * std::ssize(wanted) >= cellsWorthShowingEarly;
  std::vector<std::size_t> first;
  std::vector<std::size_t> rest;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const bool isQuick = isFixedWidth(fieldOf(i).field->type());
    if (showsFirst && isQuick && first.size() < mostFirstColumns) {
      first.push_back(i);
    } else {
      // Text goes first, so that other columns keep the cores busy while it is sorted.
      rest.insert(isQuick ? rest.end() : rest.begin(), i);
    }
  }
  readColumns(first);
  if (!first.empty() && !rest.empty()) {
    Table part;
    for (const std::size_t i : first) part.columns.push_back(table.columns[i]);
    reading.showFirstColumns(std::move(part), std::ssize(rest));
  }
  readColumns(rest);
  return table;
}

}  // namespace warplens::io
