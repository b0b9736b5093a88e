#include "app/io/parquet.hpp"

#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include <atomic>
#include <ranges>

#include "app/io/arrow_table.hpp"
#include "app/io/stream.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

std::shared_ptr<arrow::Table> readBatches(const Executor& executor, const std::filesystem::path& path) {
  parquet::ArrowReaderProperties properties(/*use_threads=*/true);
  properties.set_batch_size(Index{1} << 20);
  properties.set_pre_buffer(false);  // It would read the whole file before the first sign of progress.
  // Nanoseconds, the default for this old type, wrap around outside the years 1677 to 2262.
  properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);

  parquet::arrow::FileReaderBuilder builder;
  orThrow(builder.Open(orThrow(arrow::io::ReadableFile::Open(path))));
  const auto file = orThrow(builder.properties(properties)->Build());
  const Index rows = file->parquet_reader()->metadata()->num_rows();

  std::shared_ptr<arrow::Schema> schema;
  orThrow(file->GetSchema(&schema));

  // Arrow's threads share out a row group's columns, and ours the groups.
  std::vector<arrow::RecordBatchVector> ofGroups(file->num_row_groups());
  std::atomic<Index> done = 0;
  cpu::forChunks(executor, std::ssize(ofGroups), 1, [&](Index group, Index /*end*/) {
    const auto reader = orThrow(file->GetRecordBatchReader({static_cast<int>(group)}));
    while (auto batch = orThrow(reader->Next())) {
      executor.report("Reading", done += batch->num_rows(), rows);
      ofGroups[group].push_back(std::move(batch));
    }
  });
  arrow::RecordBatchVector batches;
  std::ranges::move(ofGroups | std::views::join, std::back_inserter(batches));
  return orThrow(arrow::Table::FromRecordBatches(schema, batches));
}

}  // namespace

Contents readParquet(const Executor& executor, const std::filesystem::path& path,
                     const ReadOptions& /*options*/) {
  auto whole = readBatches(executor, path);
  const std::vector<std::string> names = whole->ColumnNames();
  if (names.empty()) throw Error("the table has no columns");
  arrow::ChunkedArrayVector columns = whole->columns();
  whole.reset();  // Each column's memory can now go as soon as it is converted.

  Table table;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    executor.report("Converting columns", std::ssize(table.columns), std::ssize(columns));
    Column column = fromArrow(executor, std::exchange(columns[i], nullptr));
    column.name = names[i].empty() ? defaultColumnName(static_cast<Index>(i)) : names[i];
    table.append(std::move(column));
  }
  return {std::move(table)};
}

void writeParquet(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto output = openOutput(path);
  std::unique_ptr<parquet::arrow::FileWriter> writer;
  forEachBatch(executor, std::get<Table>(data), Formulas::keep, [&](const arrow::RecordBatch& batch) {
    if (!writer) {
      writer = orThrow(parquet::arrow::FileWriter::Open(
          *batch.schema(), arrow::default_memory_pool(), output,
          parquet::WriterProperties::Builder().compression(arrow::Compression::SNAPPY)->build(),
          parquet::ArrowWriterProperties::Builder().store_schema()->set_use_threads(true)->build()));
    }
    orThrow(writer->WriteRecordBatch(batch));
  });
  orThrow(writer->Close());
  orThrow(output->Close());
}

}  // namespace warplens::io
