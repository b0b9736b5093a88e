#include "app/io/tables/parquet_file.hpp"

#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>

#include <format>
#include <numeric>

#include "app/io/basics/errors.hpp"
#include "app/io/stream.hpp"
#include "app/io/tables/parquet.hpp"
#include "base/error.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::io {
namespace {

constexpr const char* damagedParquet = "this is no Parquet file, or it is cut short or damaged";

/// Gives null after the last batch.
std::shared_ptr<arrow::RecordBatch> nextBatch(arrow::RecordBatchReader& reader) {
  return naming(damagedParquet, [&] { return orThrow(reader.Next()); });
}

/// Plain text takes four bytes a row for its lengths alone.
bool isStoredAsCodes(const parquet::FileMetaData& file, int leaf) {
  if (file.num_row_groups() == 0 || !file.schema()->GetColumnRoot(leaf)->is_primitive()) return false;
  const auto stored = file.RowGroup(0)->ColumnChunk(leaf);
  return stored->has_dictionary_page() && stored->total_uncompressed_size() < 4 * stored->num_values();
}

}  // namespace

std::vector<Index> groupStarts(const parquet::arrow::FileReader& file) {
  const auto metadata = file.parquet_reader()->metadata();
  requireHostMemory(metadata->num_rows());
  std::vector<Index> starts{0};
  for (int group = 0; group < metadata->num_row_groups(); ++group) {
    const Index rows = metadata->RowGroup(group)->num_rows();
    if (rows < 0 || rows > metadata->num_rows() - starts.back()) throw Error(damagedParquet);
    starts.push_back(starts.back() + rows);
  }
  if (starts.back() != metadata->num_rows()) throw Error("it has fewer rows than it says: it is damaged");
  return starts;
}

std::unique_ptr<parquet::arrow::FileReader> openParquet(const std::filesystem::path& path, Index batchRows,
                                                        bool withCodes) {
  parquet::ArrowReaderProperties properties(/*use_threads=*/false);
  properties.set_batch_size(batchRows);
  properties.set_pre_buffer(false);  // It would read the whole file before the first sign of progress.
  // Nanoseconds, the default for this old type, wrap around outside the years 1677 to 2262.
  properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);

  parquet::arrow::FileReaderBuilder builder;
  const auto file = orThrow(arrow::io::ReadableFile::Open(path));
  naming(damagedParquet, [&] { orThrow(builder.Open(file)); });
  const auto metadata = builder.raw_reader()->metadata();
  for (int leaf = 0; withCodes && leaf < metadata->num_columns(); ++leaf)
    properties.set_read_dictionary(leaf, isStoredAsCodes(*metadata, leaf));  // Only text is affected.
  return orThrow(builder.properties(properties)->Build());
}

std::vector<int> leavesOf(const parquet::arrow::SchemaField& field) {
  if (field.is_leaf()) return {field.column_index};
  std::vector<int> leaves;
  for (const auto& child : field.children) std::ranges::copy(leavesOf(child), std::back_inserter(leaves));
  return leaves;
}

void forEachBatch(const Executor& executor, parquet::arrow::FileReader& file, std::span<const Index> starts,
                  Range rows, const std::vector<int>& leaves,
                  const std::function<void(Index, const std::shared_ptr<arrow::RecordBatch>&)>& take) {
  cpu::forChunks(executor, file.num_row_groups(), 1, [&](Index group, Index /*end*/) {
    const Range stored{starts[group], starts[group + 1]};
    if (!stored.empty() && stored.within(rows).empty()) return;
    const auto reader = orThrow(file.GetRecordBatchReader({static_cast<int>(group)}, leaves));
    Index row = stored.begin;
    while (const auto batch = nextBatch(*reader)) {
      const Range decoded{row, row + batch->num_rows()};
      row = decoded.end;
      if (row > stored.end) break;
      orThrow(batch->Validate());
      if (const Range kept = decoded.within(rows); !kept.empty())
        take(kept.begin - rows.begin, batch->Slice(kept.begin - decoded.begin, kept.size()));
      if (row >= rows.end && rows.end < stored.end) return;  // Whoever reads the group's end checks it.
    }
    if (row == stored.end) return;
    const std::string which =
        leaves.size() == 1 ? std::format("column \"{}\"", reader->schema()->field(0)->name()) : "a column";
    throw Error(which + " has too few or too many rows: it is damaged");
  });
}

std::vector<int> leavesOf(const parquet::arrow::FileReader& file,
                          const std::function<bool(const std::string&)>& isWanted) {
  std::vector<int> leaves;
  for (const auto& field : file.manifest().schema_fields) {
    if (isWanted(field.field->name())) std::ranges::copy(leavesOf(field), std::back_inserter(leaves));
  }
  return leaves;
}

std::shared_ptr<arrow::Table> readTopOf(const Executor& executor, parquet::arrow::FileReader& file,
                                        Index rows) {
  std::vector<int> groups(file.num_row_groups());
  std::iota(groups.begin(), groups.end(), 0);
  const auto reader = orThrow(file.GetRecordBatchReader(groups));
  arrow::RecordBatchVector batches;
  for (; rows > 0; rows -= batches.back()->num_rows()) {
    executor.checkStop();
    batches.push_back(nextBatch(*reader));
    if (!batches.back()) throw Error("it has fewer rows than it says: it is damaged");
    orThrow(batches.back()->Validate());
  }
  return orThrow(arrow::Table::FromRecordBatches(reader->schema(), batches));
}

std::vector<std::string> readParquetLeaf(const Executor& executor, const std::filesystem::path& path,
                                         const std::string& leaf) {
  const auto file = openParquet(path, rowsPerBatch, false);
  const int column = file->parquet_reader()->metadata()->schema()->ColumnIndex(leaf);
  std::vector<std::string> texts;
  for (int group = 0; column >= 0 && group < file->num_row_groups(); ++group) {
    const auto reader = orThrow(file->GetRecordBatchReader({group}, {column}));
    while (const auto batch = nextBatch(*reader)) {
      executor.checkStop();
      std::shared_ptr<arrow::Array> field = batch->column(0);
      while (field->type_id() == arrow::Type::STRUCT)
        field = orThrow(dynamic_cast<const arrow::StructArray&>(*field).GetFlattenedField(0));
      const arrow::StringArray strings(orThrow(arrow::compute::Cast(field, arrow::utf8())).array());
      for (const auto text : strings) texts.emplace_back(text.value_or(""));
    }
  }
  return texts;
}

}  // namespace warplens::io
