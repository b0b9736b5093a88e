#include "compute/core/table.hpp"

#include <algorithm>
#include <format>

namespace warplens {

std::string_view Column::typeName() const {
  switch (kind) {
    case ColumnKind::boolean: return "bool";
    case ColumnKind::date: return "date";
    case ColumnKind::timestamp: return "timestamp";
    case ColumnKind::text: return "text";
    case ColumnKind::number: break;
  }
  return nameOf(values.type());
}

Column Column::withValues(Array other) const {
  Column column = *this;
  column.values = std::move(other);
  return column;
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
