#include "app/io/parquet.hpp"

#include <arrow/chunked_array.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/arrow/writer.h>

#include <atomic>
#include <format>
#include <ranges>

#include "app/io/arrow_table.hpp"
#include "app/io/stream.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

/// Plain text takes four bytes a row for its lengths alone.
bool isStoredAsCodes(const parquet::FileMetaData& file, int leaf) {
  if (file.num_row_groups() == 0 || !file.schema()->GetColumnRoot(leaf)->is_primitive()) return false;
  const auto stored = file.RowGroup(0)->ColumnChunk(leaf);
  return stored->has_dictionary_page() && stored->total_uncompressed_size() < 4 * stored->num_values();
}

std::unique_ptr<parquet::arrow::FileReader> openParquet(const std::filesystem::path& path) {
  parquet::ArrowReaderProperties properties(/*use_threads=*/false);
  properties.set_batch_size(Index{1} << 20);
  properties.set_pre_buffer(false);  // It would read the whole file before the first sign of progress.
  // Nanoseconds, the default for this old type, wrap around outside the years 1677 to 2262.
  properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);

  parquet::arrow::FileReaderBuilder builder;
  orThrow(builder.Open(orThrow(arrow::io::ReadableFile::Open(path))));
  const auto metadata = builder.raw_reader()->metadata();
  for (int leaf = 0; leaf < metadata->num_columns(); ++leaf)
    properties.set_read_dictionary(leaf, isStoredAsCodes(*metadata, leaf));  // Only text is affected.
  return orThrow(builder.properties(properties)->Build());
}

/// The stored columns that make up one of the table's, which may be a list or a struct.
std::vector<int> leavesOf(const parquet::arrow::SchemaField& field) {
  if (field.is_leaf()) return {field.column_index};
  std::vector<int> leaves;
  for (const auto& child : field.children) std::ranges::copy(leavesOf(child), std::back_inserter(leaves));
  return leaves;
}

std::shared_ptr<arrow::ChunkedArray> readChunks(const Executor& executor, parquet::arrow::FileReader& file,
                                                const parquet::arrow::SchemaField& field,
                                                const std::function<void(Index rows)>& advance) {
  std::vector<arrow::ArrayVector> ofGroups(file.num_row_groups());
  cpu::forChunks(executor, std::ssize(ofGroups), 1, [&](Index group, Index /*end*/) {
    const auto reader = orThrow(file.GetRecordBatchReader({static_cast<int>(group)}, leavesOf(field)));
    Index unread = file.parquet_reader()->metadata()->RowGroup(static_cast<int>(group))->num_rows();
    while (const auto batch = orThrow(reader->Next())) {
      advance(batch->num_rows());
      unread -= batch->num_rows();
      ofGroups[group].push_back(batch->column(0));
    }
    if (unread != 0) {
      throw Error(
          std::format("column \"{}\" has too few or too many rows: it is damaged", field.field->name()));
    }
  });
  arrow::ArrayVector chunks;
  std::ranges::move(ofGroups | std::views::join, std::back_inserter(chunks));
  return orThrow(arrow::ChunkedArray::Make(std::move(chunks), field.field->type()));
}

}  // namespace

Contents readParquet(const Executor& executor, const std::filesystem::path& path,
                     const ReadOptions& /*options*/) {
  const auto file = openParquet(path);
  const std::vector<parquet::arrow::SchemaField>& fields = file->manifest().schema_fields;
  if (fields.empty()) throw Error("the table has no columns");
  const Index cells = file->parquet_reader()->metadata()->num_rows() * std::ssize(fields);
  std::atomic<Index> done = 0;
  const auto advance = [&](Index rows) { executor.report("Reading", done += rows, cells); };

  // No more columns are under way than keep the cores busy, since each is held twice until it is converted.
  const Index atOnce = divideUp(2 * Index{cpu::threadCount()}, std::max(file->num_row_groups(), 1));
  std::vector<Column> columns(fields.size());
  std::atomic<std::size_t> next = 0;
  cpu::forChunks(executor, atOnce, 1, [&](Index /*begin*/, Index /*end*/) {
    for (std::size_t i = next++; i < fields.size(); i = next++)
      columns[i] = fromArrow(executor, readChunks(executor, *file, fields[i], advance));
  });

  Table table;
  for (Index i = 0; i < std::ssize(columns); ++i) {
    const std::string& name = fields[i].field->name();
    columns[i].name = name.empty() ? defaultColumnName(i) : name;
    table.append(std::move(columns[i]));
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
