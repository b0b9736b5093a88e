#include "app/analyses/cleaning/in_place.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

Result runHide(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& /*context*/) {
  Table table = std::get<Table>(data);
  if (parameters["columns"].empty()) return unchanged(executor, table);
  const std::vector<std::string> names = namesOf(namedColumns(table, parameters["columns"]));
  std::erase_if(table.columns,
                [&](const Column& column) { return std::ranges::count(names, column.name) > 0; });
  if (table.columns.empty()) throw ParameterError("columns", "one column has to stay");
  return {.report = {{"rows", totalRows(executor, table)}, {"columns", namesOf(table.columns)}},
          .headlines = {{"Columns left", formatCount(std::ssize(table.columns))}},
          .line = joinWith(", ", names),
          .output = table};
}

}  // namespace

Analysis hideAnalysis() {
  Field columns = columnsField("The columns to leave out");
  columns.acceptsText = true;
  return {changingTable({.id = "hide",
                         .title = "Hide",
                         .help = "Leave columns out of the views and the exports",
                         .icon = "hide",
                         .purpose = Purpose::columns,
                         .keywords = "drop delete remove choose select columns",
                         .fields = {columns}}),
          runHide};
}

}  // namespace warplens::analyses
