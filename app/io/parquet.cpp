#include "app/io/parquet.hpp"

#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include "app/io/arrow_table.hpp"
#include "app/io/stream.hpp"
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

  const auto reader = orThrow(file->GetRecordBatchReader());
  arrow::RecordBatchVector batches;
  for (Index done = 0; auto batch = orThrow(reader->Next());) {
    done += batch->num_rows();
    executor.report("Reading", done, rows);
    batches.push_back(std::move(batch));
  }
  return orThrow(arrow::Table::FromRecordBatches(reader->schema(), batches));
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
