#include "app/io/tables/partitions.hpp"

#include <arrow/array/util.h>
#include <arrow/scalar.h>
#include <arrow/table.h>
#include <arrow/util/uri.h>

#include "app/io/stream.hpp"
#include "app/io/text/column_types.hpp"
#include "app/io/text/pieces.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::io {
namespace {

std::vector<std::pair<std::string, std::string>> partitionsOf(const std::filesystem::path& part) {
  std::vector<std::pair<std::string, std::string>> partitions;
  for (const std::string folder : part.parent_path()) {
    const std::size_t sign = folder.find('=');
    if (sign == std::string::npos) continue;
    const std::string value = arrow::util::UriUnescape(folder.substr(sign + 1));
    partitions.emplace_back(arrow::util::UriUnescape(folder.substr(0, sign)),
                            value == "__HIVE_DEFAULT_PARTITION__" ? "" : value);
  }
  return partitions;
}

/// Only its distinct texts are parsed, which every rank has.
Column typedByItsTexts(const Executor& executor, const Column& text) {
  std::vector<std::string_view> distinct(text.dictionary->begin(), text.dictionary->end());
  const Index absent = std::ssize(distinct);
  distinct.emplace_back();
  Column typed =
      parseColumn(executor.alone(),
                  Cells(Shards(), std::make_shared<arrow::ChunkedArray>(stringArrayOf(distinct))), {})
          .column;
  if (typed.kind == ColumnKind::text) return text;

  const ArrayView codes = text.values.view();
  const auto places = hostBuffer<Index>(codes.size);
  for (Index row = 0; row < codes.size; ++row)
    places.data()[row] = codes.isValid(row) ? codes.stored<Index>(row) : absent;
  typed.name = text.name;
  return typed.withValues(gather(Executor(Device::cpu), typed.values, places));
}

}  // namespace

std::shared_ptr<arrow::Table> withPartitionColumns(std::shared_ptr<arrow::Table> table,
                                                   const std::filesystem::path& part) {
  for (const auto& [name, value] : partitionsOf(part)) {
    if (table->GetColumnByName(name)) continue;
    const auto values =
        orThrow(arrow::MakeArrayFromScalar(arrow::LargeStringScalar(value), table->num_rows()));
    table = orThrow(table->AddColumn(table->num_columns(), arrow::field(name, values->type()),
                                     std::make_shared<arrow::ChunkedArray>(values)));
  }
  return table;
}

void typePartitionColumns(const Executor& executor, Table& table, const std::filesystem::path& part,
                          const std::set<std::string>& textColumns) {
  for (const auto& [name, value] : partitionsOf(part)) {
    const auto column = std::ranges::find(table.columns, name, &Column::name);
    if (column != table.columns.end() && column->kind == ColumnKind::text && !textColumns.contains(name))
      *column = typedByItsTexts(executor, *column);
  }
}

}  // namespace warplens::io
