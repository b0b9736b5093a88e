// Text is always quoted and nothing else is, which is how a reader can tell "007" and "NA" from values.
#include <arrow/compute/cast.h>
#include <arrow/record_batch.h>

#include "app/io/stream.hpp"
#include "app/io/tables/arrow_table.hpp"
#include "app/io/text/text_file.hpp"
#include "compute/core/words.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::io {
namespace {

enum class FieldStyle : std::uint8_t {
  bare,
  quoted,
  withPoint,  ///< Floats that are all whole would otherwise be read back as integers.
};

FieldStyle styleOf(const Executor& executor, const Column& column) {
  if (column.kind == ColumnKind::text) return FieldStyle::quoted;
  if (!isFloat(column.values.type())) return FieldStyle::bare;
  const bool isWhole =
      summarize(column.values.device() == Device::cpu ? Executor(Device::cpu) : executor, column.values)
          .whole;
  return isWhole ? FieldStyle::withPoint : FieldStyle::bare;
}

void appendField(std::string& text, std::string_view cell, FieldStyle style) {
  if (style != FieldStyle::quoted) {
    text += cell;
    if (style == FieldStyle::withPoint && cell.find_first_of(".e") == std::string_view::npos) text += ".0";
  } else if (cell.find('"') == std::string_view::npos) {
    text.append(1, '"').append(cell).push_back('"');
  } else {
    text += inQuotes(cell);
  }
}

std::string rowsAsText(const arrow::RecordBatch& batch, std::span<const FieldStyle> styles, char delimiter) {
  std::vector<std::shared_ptr<arrow::StringArray>> columns;
  for (const auto& column : batch.columns())
    columns.push_back(
        std::static_pointer_cast<arrow::StringArray>(orThrow(arrow::compute::Cast(*column, arrow::utf8()))));
  std::string text;
  for (Index row = 0; row < batch.num_rows(); ++row) {
    // Readers pass over a row of bare delimiters.
    const bool hasNoValue =
        std::ranges::all_of(columns, [row](const auto& column) { return column->IsNull(row); });
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (hasNoValue) text += R"("")";
      if (!columns[i]->IsNull(row)) appendField(text, columns[i]->GetView(row), styles[i]);
      text += delimiter;
    }
    text.back() = '\n';
  }
  return text;
}

void writeDelimited(const Executor& executor, const std::filesystem::path& path, const Table& table,
                    char delimiter) {
  std::vector<FieldStyle> styles;
  styles.reserve(table.columns.size());
  for (const Column& column : table.columns) styles.push_back(styleOf(executor, column));
  const auto output = openOutput(path);
  orThrow(output->Write(
      joinWith({&delimiter, 1}, table.columns, [](const Column& column) { return inQuotes(column.name); }) +
      '\n'));
  forEachBatch(executor, table, [&](const arrow::RecordBatch& batch) {
    orThrow(output->Write(rowsAsText(batch, styles, delimiter)));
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
