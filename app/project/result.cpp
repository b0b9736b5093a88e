#include "app/project/result.hpp"

#include <format>

#include "base/format.hpp"

namespace warplens::project {

void Result::addColumns(Table input, std::vector<Column> columns) {
  for (const Column& column : columns) input.append(column);
  output = std::move(input);
  added = std::move(columns);
}

std::string formatShare(Index part, Index whole) {
  if (part == 0) return "0";
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
  // Neither "0.0 %" nor "100.0 %" may stand for a share that is not quite that.
  if (percent < 0.05) return std::format("{} (< 0.1 %)", formatCount(part));
  if (percent >= 99.95 && part < whole) return std::format("{} (> 99.9 %)", formatCount(part));
  return std::format("{} ({:.1f} %)", formatCount(part), percent);
}

Json cellAsJson(const Column& column, Index row) {
  const ArrayView values = column.values.view();
  if (values.isMissing(row)) return nullptr;
  if (column.kind == ColumnKind::boolean) return values.value(row) != 0;
  if (column.kind != ColumnKind::number) return formatCell(column, row);
  if (isFloat(values.type)) return values.value(row);
  return values.type == ScalarType::uint64 ? Json(values.stored<std::uint64_t>(row))
                                           : Json(values.stored<Index>(row));
}

TextGrid readableGrid(const Table& table) {
  TextGrid grid(table.rows() + 1);
  for (const Column& column : table.columns) {
    grid.front().push_back(column.name);
    const ArrayView values = column.values.view();
    for (Index row = 0; row < table.rows(); ++row) {
      const bool rounds = isFloat(values.type) && !values.isMissing(row);
      grid[row + 1].push_back(rounds ? formatNumber(values.value(row), 10) : formatCell(column, row));
    }
  }
  return grid;
}

}  // namespace warplens::project
