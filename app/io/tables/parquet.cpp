#include "app/io/tables/parquet.hpp"

#include <arrow/chunked_array.h>
#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/arrow/writer.h>

#include <atomic>
#include <format>
#include <numeric>
#include <ranges>

#include "app/io/basics/errors.hpp"
#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/tables/columns.hpp"
#include "app/io/tables/partitions.hpp"
#include "base/error.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::io {
namespace {

constexpr Index rowsPerBatch = Index{1} << 20;
constexpr const char* damagedParquet = "this is no Parquet file, or it is cut short or damaged";

/// Null at the end.
std::shared_ptr<arrow::RecordBatch> nextBatch(arrow::RecordBatchReader& reader) {
  return naming(damagedParquet, [&] { return orThrow(reader.Next()); });
}

std::shared_ptr<arrow::DataType> plainType(const std::shared_ptr<arrow::DataType>& type) {
  if (const auto* coded = dynamic_cast<const arrow::DictionaryType*>(type.get())) return coded->value_type();
  if (type->id() == arrow::Type::STRING_VIEW) return arrow::large_utf8();
  return type->id() == arrow::Type::BINARY_VIEW ? arrow::large_binary() : type;
}

/// One part may have as codes or as views what another has plain.
std::shared_ptr<arrow::Table> withPlainTypes(std::shared_ptr<arrow::Table> table) {
  for (int i = 0; i < table->num_columns(); ++i) {
    const auto type = plainType(table->field(i)->type());
    if (type == table->field(i)->type()) continue;
    const auto plain = orThrow(arrow::compute::Cast(table->column(i), type)).chunked_array();
    table = orThrow(table->SetColumn(i, table->field(i)->WithType(type), plain));
  }
  return table;
}

Index rowsIn(const parquet::arrow::FileReader& file) {
  const Index rows = file.parquet_reader()->metadata()->num_rows();
  requireHostMemory(rows);
  return rows;
}

/// Plain text takes four bytes a row for its lengths alone.
bool isStoredAsCodes(const parquet::FileMetaData& file, int leaf) {
  if (file.num_row_groups() == 0 || !file.schema()->GetColumnRoot(leaf)->is_primitive()) return false;
  const auto stored = file.RowGroup(0)->ColumnChunk(leaf);
  return stored->has_dictionary_page() && stored->total_uncompressed_size() < 4 * stored->num_values();
}

/// Text comes as codes only on request, since the parts of a table might differ in that.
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
    while (const auto batch = nextBatch(*reader)) {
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

/// At least `rows` of them, if it has that many, and only the columns that `isWanted` passes.
std::shared_ptr<arrow::Table> readTopOf(const Executor& executor, parquet::arrow::FileReader& file,
                                        Index rows, const std::function<bool(const std::string&)>& isWanted) {
  std::vector<int> leaves;
  for (const auto& field : file.manifest().schema_fields) {
    if (isWanted(field.field->name())) std::ranges::copy(leavesOf(field), std::back_inserter(leaves));
  }
  std::vector<int> groups(file.num_row_groups());
  std::iota(groups.begin(), groups.end(), 0);
  const auto reader = orThrow(file.GetRecordBatchReader(groups, leaves));
  arrow::RecordBatchVector batches;
  for (; rows > 0; rows -= batches.back()->num_rows()) {
    executor.checkStop();
    batches.push_back(nextBatch(*reader));
    if (!batches.back()) throw Error("it has fewer rows than it says: it is damaged");
    orThrow(batches.back()->Validate());
  }
  return orThrow(arrow::Table::FromRecordBatches(reader->schema(), batches));
}

/// Whole numbers widen to floats, and a column that a part lacks is missing there.
std::shared_ptr<arrow::Table> joinParts(const std::vector<std::shared_ptr<arrow::Table>>& tables,
                                        const std::function<std::string(std::size_t)>& nameOfPart) {
  const arrow::ConcatenateTablesOptions options{true, arrow::Field::MergeOptions::Permissive()};
  std::shared_ptr<arrow::Schema> schema = tables.front()->schema();
  for (std::size_t i = 1; i < tables.size(); ++i) {
    schema = naming(nameOfPart(i) + " does not go with the parts before it", [&] {
      return orThrow(arrow::UnifySchemas({schema, tables[i]->schema()}, options.field_merge_options));
    });
  }
  return orThrow(arrow::ConcatenateTables(tables, options));
}

}  // namespace

Dataset readParquetParts(Reading& reading, const ParquetParts& stored) {
  const Paths& parts = stored.files;
  const auto nameOfPart = [&](std::size_t i) { return parts[i].lexically_relative(reading.path).string(); };
  const std::vector<std::string>& chosen = reading.options.columns;
  const auto isWanted = [&](const std::string& name) {
    return reading.isPreview || chosen.empty() || std::ranges::count(chosen, name) > 0 ||
           reading.options.types.contains(name);
  };
  std::vector<std::shared_ptr<arrow::Table>> tables(parts.size());
  std::atomic<Index> rows = 0;
  std::atomic<Index> done = 0;
  // A preview takes the parts in order, and only the names and types of those past its rows.
  cpu::forChunks(
      reading.executor, std::ssize(parts), reading.isPreview ? std::ssize(parts) : 1,
      [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
          reading.executor.report("Reading", done++, std::ssize(parts));
          tables[i] = naming(nameOfPart(i), [&] {
            const auto file = openParquet(parts[i], reading.isPreview ? previewRows : rowsPerBatch, false);
            const Index before = rows.fetch_add(rowsIn(*file));
            const Index wanted =
                reading.isPreview ? std::min(previewRows - before, rowsIn(*file)) : rowsIn(*file);
            return withPartitionColumns(withPlainTypes(readTopOf(reading.executor, *file, wanted, isWanted)),
                                        nameOfPart(i));
          });
        }
      });
  reading.found.rows = rows;
  auto joined = joinParts(std::exchange(tables, {}), nameOfPart);
  Table table = fromArrow(reading, std::move(joined));
  typePartitionColumns(reading.executor, table, nameOfPart(0), stored.textColumns);
  return table;
}

Dataset readParquet(Reading& reading) {
  const Executor& executor = reading.executor;
  const auto file = openParquet(reading.path, reading.isPreview ? previewRows : rowsPerBatch, true);
  const Index rows = reading.rowsToRead(rowsIn(*file));
  if (reading.isPreview)
    return fromArrow(reading, readTopOf(executor, *file, rows, [](const std::string&) { return true; }));

  const std::vector<parquet::arrow::SchemaField>& fields = file->manifest().schema_fields;
  std::vector<std::string> names(fields.size());
  std::ranges::transform(fields, names.begin(), [](const auto& field) { return field.field->name(); });
  const std::vector<WantedColumn> wanted = chooseColumns(reading, names);
  std::atomic<Index> done = 0;
  const auto advance = [&](Index more) {
    executor.report("Reading", done += more, rows * std::ssize(wanted));
  };

  // No more columns are under way than keep the cores busy, since each is held twice until it is converted.
  const Index atOnce = divideUp(2 * Index{cpu::threadCount()}, std::max(file->num_row_groups(), 1));
  Table table{std::vector<Column>(wanted.size())};
  std::atomic<std::size_t> next = 0;
  cpu::forChunks(executor, atOnce, 1, [&](Index /*begin*/, Index /*end*/) {
    for (std::size_t i = next++; i < wanted.size(); i = next++) {
      table.columns[i] =
          fromArrow(executor, readChunks(executor, *file, fields[wanted[i].position], advance));
      table.columns[i].name = wanted[i].name;
    }
  });
  return table;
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

void writeParquet(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto output = openOutput(path);
  std::unique_ptr<parquet::arrow::FileWriter> writer;
  forEachBatch(executor, std::get<Table>(data), [&](const arrow::RecordBatch& batch) {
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
