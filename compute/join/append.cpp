#include "compute/join/append.hpp"

#include <algorithm>

#include "compute/join/convert.hpp"

namespace warplens {
namespace {

/// Gives the column that an earlier append has added, which is carried on. A user's own "source" is not one.
const Column* earlierSourceOf(const Table& table) {
  const auto found = std::ranges::find_if(table.columns, &Column::holdsSources);
  return found != table.columns.end() ? &*found : nullptr;
}

joining::ColumnPart sourceOf(const Executor& executor, const NamedTable& named) {
  const Index rows = named.table.rows();
  if (const Column* earlier = earlierSourceOf(named.table)) return {*earlier, rows};
  const auto allMissing =
      named.name.empty() ? executor.filled<std::uint8_t>(divideUp(rows, 8)) : Buffer<std::uint8_t>();
  return {Column{.name = "source",
                 .values = Array(executor.filled<std::int32_t>(rows), allMissing),
                 .kind = ColumnKind::text,
                 .dictionary = std::make_shared<Dictionary>(named.name)},
          rows};
}

}  // namespace

Table appendTables(const Executor& executor, const std::vector<NamedTable>& tables) {
  if (tables.empty()) return {};
  std::vector<std::string> names;
  for (const NamedTable& named : tables) {
    for (const Column& column : named.table.columns) {
      if (&column != earlierSourceOf(named.table) && std::ranges::find(names, column.name) == names.end())
        names.push_back(column.name);
    }
  }
  Table appended;
  std::vector<joining::ColumnPart> parts(tables.size());
  for (const std::string& name : names) {
    executor.report("Appending", std::ssize(appended.columns), std::ssize(names));
    std::ranges::transform(tables, parts.begin(), [&](const NamedTable& named) {
      const Column* const column = named.table.find(name);
      const bool isThere = column != nullptr && column != earlierSourceOf(named.table);
      return joining::ColumnPart{isThere ? std::optional(*column) : std::nullopt, named.table.rows()};
    });
    appended.columns.push_back(joining::stackColumns(executor, parts));
  }
  std::ranges::transform(tables, parts.begin(),
                         [&](const NamedTable& named) { return sourceOf(executor, named); });
  appended.append(joining::stackColumns(executor, std::move(parts)));
  appended.columns.back().holdsSources = true;
  return appended;
}

}  // namespace warplens
