#include "compute/join/append.hpp"

#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/local_dates.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

std::vector<std::string> columnsOnlyIn(const Table& table, const Table& other) {
  std::vector<std::string> names;
  for (const Column& column : table.columns) {
    if (other.find(column.name) == nullptr && !column.holdsSources) names.push_back(column.name);
  }
  return names;
}

/// Names that differ only in case or separators most likely mean one column, but only the user can tell.
void noteNamesThatLookAlike(const Table& first, const Table& second, Result& result) {
  const std::vector<std::string> others = columnsOnlyIn(second, first);
  for (const std::string& name : columnsOnlyIn(first, second)) {
    for (const std::string& other : others) {
      if (plainName(name) != plainName(other)) continue;
      result.notes.push_back(std::format(
          R"("{}" and "{}" stay two columns; to have one, rename "{}" in its own tab)", name, other, other));
    }
  }
}

Result runAppend(const Executor& executor, const Value& data, const Json& /*parameters*/,
                 const RunContext& context) {
  NamedTable first{context.names.at(model::dataInput), std::get<Table>(data)};
  NamedTable second{context.names.at("with"), std::get<Table>(context.inputs.at("with"))};
  for (Column& column : first.table.columns) {
    const auto other = std::ranges::find(second.table.columns, column.name, &Column::name);
    if (other != second.table.columns.end()) alignDatesWithTimes(executor, column, *other);
  }
  const Table all = appendTables(executor, {first, second});
  const Index rows = totalRows(executor, all);

  Result result{.report = {{"rows", rows}},
                .headlines = {{"Added", formatCount(totalRows(executor, second.table))},
                              {"Rows now", formatCount(rows)}},
                .line = std::format("{}; {} now", second.name, formatCount(rows, "row")),
                .output = all};
  noteNamesThatLookAlike(first.table, second.table, result);
  for (const auto& [one, other] : {std::pair{&first, &second}, {&second, &first}}) {
    if (const std::vector<std::string> names = columnsOnlyIn(one->table, other->table); !names.empty()) {
      result.notes.push_back(std::format("the table {} lacks {}, so its rows are missing there", other->name,
                                         joinWith(", ", names)));
    }
  }
  for (const Column& column : first.table.columns) {
    const Column* other = second.table.find(column.name);
    if (other != nullptr && (other->kind == ColumnKind::text) != (column.kind == ColumnKind::text))
      result.notes.push_back(std::format("column \"{}\" is text in only one of the tables", column.name));
  }
  return result;
}

}  // namespace

Analysis appendAnalysis() {
  return {{.id = "append",
           .title = "Append",
           .help = "Add the rows of another table below these, matching columns by name",
           .icon = "append",
           .purpose = Purpose::combine,
           .keywords = "union stack concatenate bind rows combine files",
           .inputs = {{.accepts = {PortKind::table}},
                      {.id = "with",
                       .accepts = {PortKind::table},
                       .label = "Other table",
                       .help = "The tables to add, which are read as the first is",
                       .isRepeatable = true}},
           .outputs = {{.kind = PortKind::table}},
           .keepsAllColumns = true,
           .replacesInput = true,
           .acceptsNoRows = true},
          runAppend};
}

}  // namespace warplens::analyses
