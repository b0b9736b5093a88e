#include "compute/core/table.hpp"

#include <algorithm>
#include <format>

#include "base/format.hpp"

namespace warplens {

Column Column::withValues(Array other) const {
  Column column = *this;
  column.values = std::move(other);
  return column;
}

std::string formatValue(const Column& column, double value) {
  return formatValue(column.kind, value, column.timeZone);
}

std::string formatCell(const Column& column, Index row) {
  const ArrayView values = column.values.view();
  if (std::isnan(values.value(row))) return {};
  switch (column.kind) {
    case ColumnKind::boolean: return values.stored<Index>(row) != 0 ? "true" : "false";
    case ColumnKind::date: return formatDate(values.stored<Index>(row));
    case ColumnKind::timestamp:
      return formatTimestamp(values.stored<Index>(row), std::llround(1 / values.rescale.slope),
                             column.timeZone);
    case ColumnKind::text: return std::string((*column.dictionary)[values.stored<Index>(row)]);
    case ColumnKind::number: break;
  }
  return visitScalar(values.type, [&]<class T>(T) { return std::format("{}", values.typed<T>()[row]); });
}

const Column* Table::find(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

void Table::append(Column column) {
  const std::string wanted = column.name;
  for (int copy = 2; find(column.name) != nullptr; ++copy) column.name = std::format("{}_{}", wanted, copy);
  columns.push_back(std::move(column));
}

}  // namespace warplens
