#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "base/format.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/order.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

Result runSort(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const Column column = namedColumn(table, parameters["column"], "column");
  const Index rows = totalRows(executor, table);
  const Index missing = summarize(executor, column.values).missing;
  return {
      .report = {{"column", column.name}, {"rows", rows}, {"missing", missing}},
      .headlines = {{"Rows", formatCount(rows)}, {"Missing, put last", formatShare(missing, rows)}},
      .line = "by " + column.name + (parameters["descending"] ? ", the greatest first" : ""),
      .output = gatherAcross(executor, table, sortedRows(executor, column.values, parameters["descending"]))};
}

Json suggestSort(const Executor& /*executor*/, const Value& data) {
  return {{"column", std::get<Table>(data).columns.front().name}};
}

}  // namespace

Analysis sortAnalysis() {
  return {
      {.id = "sort",
       .title = "Sort",
       .help = "Order the rows by a column; equal ones keep their order",
       .icon = "sort",
       .purpose = Purpose::clean,
       .keywords = "order arrange rank ascending descending",
       .inputs = {{.accepts = {PortKind::table}}},
       .outputs = {{.kind = PortKind::table}},
       .fields =
           {{.id = "column",
             .label = "Column",
             .help = "The column to order by",
             .kind = FieldKind::column,
             .required = true,
             .acceptsText = true,
             .alias = "columns"},
            {.id = "descending", .label = "Descending", .help = "The greatest first", .defaultValue = false}},
       .keepsAllColumns = true,
       .startsInPlace = true},
      runSort,
      suggestSort};
}

}  // namespace warplens::analyses
