#include <arrow/array/util.h>
#include <arrow/compute/cast.h>
#include <arrow/table.h>

#include <atomic>
#include <numeric>

#include "app/io/basics/errors.hpp"
#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/tables/column_builder.hpp"
#include "app/io/tables/columns.hpp"
#include "app/io/tables/parquet.hpp"
#include "app/io/tables/parquet_file.hpp"
#include "app/io/tables/partitions.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::io {
namespace {

std::shared_ptr<arrow::DataType> plainType(const std::shared_ptr<arrow::DataType>& type) {
  if (const auto* coded = dynamic_cast<const arrow::DictionaryType*>(type.get())) return coded->value_type();
  if (type->id() == arrow::Type::STRING_VIEW) return arrow::large_utf8();
  return type->id() == arrow::Type::BINARY_VIEW ? arrow::large_binary() : type;
}

/// One part may store a column as a dictionary or as views while another stores it plainly.
std::shared_ptr<arrow::Table> withPlainTypes(std::shared_ptr<arrow::Table> table) {
  for (int i = 0; i < table->num_columns(); ++i) {
    const auto type = plainType(table->field(i)->type());
    if (type == table->field(i)->type()) continue;
    const auto plain = orThrow(arrow::compute::Cast(table->column(i), type)).chunked_array();
    table = orThrow(table->SetColumn(i, table->field(i)->WithType(type), plain));
  }
  return table;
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

using CompletePart = std::function<std::shared_ptr<arrow::Table>(std::size_t, std::shared_ptr<arrow::Table>)>;

Table readRowsOfParts(Reading& reading, const Paths& parts, std::span<const Index> starts,
                      const arrow::Schema& schema, const CompletePart& complete) {
  const Executor& executor = reading.executor;
  const std::vector<WantedColumn> wanted = onlyNeeded(reading, chooseColumns(reading, schema.field_names()));
  const Range ownRows = reading.rowsToRead(starts.back());
  arrow::FieldVector fields;
  std::vector<std::unique_ptr<ColumnBuilder>> builders;
  for (const WantedColumn& column : wanted) {
    fields.push_back(schema.field(static_cast<int>(column.position)));
    builders.push_back(ColumnBuilder::make(executor, fields.back()->type(), ownRows.size()));
  }
  const auto isWanted = [&](const std::string& name) {
    return std::ranges::count(fields, name, &arrow::Field::name) > 0;
  };
  std::atomic<Index> done = 0;
  const auto place = [&](Index firstRow, const arrow::Table& rows) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const auto& type = fields[i]->type();
      const auto own = rows.GetColumnByName(fields[i]->name());
      builders[i]->place(firstRow, orThrow(own ? arrow::compute::Cast(*own->chunk(0), type)
                                               : arrow::MakeArrayOfNull(type, rows.num_rows())));
    }
    executor.report("Reading", done += rows.num_rows(), ownRows.size());
  };
  cpu::forChunks(executor, std::ssize(parts), 1, [&](Index part, Index /*end*/) {
    if (Range{starts[part], starts[part + 1]}.within(ownRows).empty()) return;
    naming(parts[part].lexically_relative(reading.path), [&] {
      const auto file = openParquet(parts[part], rowsPerBatch, false);
      const std::vector<Index> groups = groupStarts(*file);
      if (groups.back() != starts[part + 1] - starts[part]) throw Error("it changed while it was being read");
      const Range inPart{ownRows.begin - starts[part], ownRows.end - starts[part]};
      forEachBatch(executor, *file, groups, inPart, leavesOf(*file, isWanted),
                   [&](Index firstRow, const auto& batch) {
                     place(firstRow, *complete(part, orThrow(arrow::Table::FromRecordBatches({batch}))));
                   });
    });
  });
  Table table;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    table.columns.push_back(std::exchange(builders[i], nullptr)->finish());
    table.columns.back().name = wanted[i].name;
  }
  return table;
}

}  // namespace

Dataset readParquetParts(Reading& reading, const ParquetParts& stored) {
  const Executor& executor = reading.executor;
  const Paths& parts = stored.files;
  const auto nameOfPart = [&](std::size_t i) { return parts[i].lexically_relative(reading.path).string(); };
  const auto completed = [&](std::size_t i, std::shared_ptr<arrow::Table> table) {
    return withPartitionColumns(withPlainTypes(std::move(table)), nameOfPart(i));
  };
  // First come the names, types and sizes of all parts. A preview takes its rows with them, in order.
  std::vector<std::shared_ptr<arrow::Table>> tops(parts.size());
  std::vector<Index> starts(parts.size() + 1);
  Index previewed = 0;
  cpu::forChunks(
      executor, std::ssize(parts), reading.isPreview ? std::ssize(parts) : 1, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
          executor.checkStop();
          tops[i] = naming(nameOfPart(i), [&] {
            const auto file = openParquet(parts[i], previewRows, false);
            starts[i + 1] = groupStarts(*file).back();
            const Index rows = reading.isPreview ? std::min(previewRows - previewed, starts[i + 1]) : 0;
            if (rows > 0) previewed += rows;
            return completed(i, readTopOf(executor, *file, rows));
          });
        }
      });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  reading.found.rows = starts.back();
  const std::shared_ptr<arrow::Table> joined = joinParts(tops, nameOfPart);
  Table table = reading.isPreview ? fromArrow(reading, joined)
                                  : readRowsOfParts(reading, parts, starts, *joined->schema(), completed);
  typePartitionColumns(executor, table, nameOfPart(0), stored.textColumns);
  return table;
}

}  // namespace warplens::io
