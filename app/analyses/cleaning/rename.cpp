#include <format>

#include "app/analyses/cleaning/in_place.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

Result runRename(const Executor& executor, const Value& data, const Json& parameters,
                 const RunContext& /*context*/) {
  Table table = std::get<Table>(data);
  if (parameters["column"].is_null() || parameters["name"].is_null()) return unchanged(executor, table);
  const std::string old = namedColumn(table, parameters["column"], "column").name;
  const std::string name = parameters["name"];
  if (name.find_first_not_of(" \t") == std::string::npos) throw UsageError("name", "the column needs a name");
  if (name != old && table.find(name) != nullptr)
    throw ParameterError("name", std::format("there is a column \"{}\" already", name));
  Column& column = *std::ranges::find(table.columns, old, &Column::name);
  column.name = name;
  column.label.clear();
  return {.report = {{"rows", totalRows(executor, table)}, {"name", name}},
          .line = std::format("{} to {}", old, name),
          .output = table};
}

}  // namespace

Analysis renameAnalysis() {
  return {changingTable({.id = "rename",
                         .title = "Rename",
                         .help = "Give a column another name",
                         .icon = "rename",
                         .purpose = Purpose::columns,
                         .keywords = "name heading header alias label unit",
                         .columnNaming = {.nameField = "name", .renamedField = "column"},
                         .fields = {changedColumnField("The column to rename"),
                                    {.id = "name",
                                     .label = "New name",
                                     .help = "Its new name",
                                     .kind = FieldKind::text,
                                     .noneLabel = "Type one"}}}),
          runRename};
}

}  // namespace warplens::analyses
