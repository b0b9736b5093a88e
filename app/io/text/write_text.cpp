// Text is always quoted and nothing else is, which is how a reader can tell "007" and "NA" from values.
#include <arrow/compute/cast.h>
#include <arrow/record_batch.h>

#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/text/text_file.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

void appendField(std::string& text, std::string_view cell, ColumnKind kind) {
  if (kind != ColumnKind::text) {
    text += cell;
  } else if (cell.find('"') == std::string_view::npos) {
    text.append(1, '"').append(cell).push_back('"');
  } else {
    text += inQuotes(cell);
  }
}

std::string rowsAsText(const arrow::RecordBatch& batch, const Table& table, char delimiter) {
  std::vector<std::shared_ptr<arrow::StringArray>> columns;
  for (const auto& column : batch.columns()) {
    columns.push_back(
        std::static_pointer_cast<arrow::StringArray>(orThrow(arrow::compute::Cast(*column, arrow::utf8()))));
  }
  Index bytes = 0;
  for (const auto& column : columns) bytes += column->total_values_length() + 3 * column->length();
  std::string text;
  text.reserve(bytes);
  for (Index row = 0; row < batch.num_rows(); ++row) {
    // Readers pass over a row of bare delimiters.
    const bool hasNoValue =
        std::ranges::all_of(columns, [row](const auto& column) { return column->IsNull(row); });
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (hasNoValue) text += R"("")";
      if (!columns[i]->IsNull(row)) appendField(text, columns[i]->GetView(row), table.columns[i].kind);
      text += delimiter;
    }
    text.back() = '\n';
  }
  return text;
}

void writeDelimited(const Executor& executor, const std::filesystem::path& path, const Table& table,
                    char delimiter) {
  const auto output = openOutput(executor, path);
  orThrow(output->Write(
      joinWith({&delimiter, 1}, table.columns, [](const Column& column) { return inQuotes(column.name); }) +
      '\n'));
  writeInBatches(executor, table, usualBatchRows(table),
                 [&](const std::shared_ptr<arrow::RecordBatch>& batch) {
                   const auto text = arrow::Buffer::FromString(rowsAsText(*batch, table, delimiter));
                   return [&output, text] { orThrow(output->Write(text)); };
                 });
  orThrow(output->Close());
}

}  // namespace

void writeCsv(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  writeDelimited(executor, path, std::get<Table>(data), ',');
}

void writeTsv(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  writeDelimited(executor, path, std::get<Table>(data), '\t');
}

}  // namespace warplens::io
