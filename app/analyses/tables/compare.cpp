#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/comparison.hpp"
#include "base/format.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

Table tableOfDifferences(const Executor& executor, const std::vector<model::ComparedColumn>& columns) {
  using model::ComparedColumn;
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), [](const ComparedColumn& one) { return one.column.name; });
  Table table{{textColumn(executor, "column", names)}};
  for (const auto& [name, member] : {std::pair{"separation", &ComparedColumn::separation},
                                     {"mean_a", &ComparedColumn::meanA},
                                     {"mean_b", &ComparedColumn::meanB},
                                     {"effect", &ComparedColumn::effect},
                                     {"p", &ComparedColumn::p}}) {
    std::vector<double> values(columns.size());
    std::ranges::transform(columns, values.begin(), member);
    table.append({name, Array(executor.upload(values))});
  }
  return ownShare(executor, table);
}

Result runCompare(const Executor& executor, const Value& data, const Json& parameters,
                  const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const auto names = optionalAt<std::vector<std::string>>(parameters, "columns");
  const std::string a = parameters["a"];
  const auto select = [&](const std::string& condition) {
    return selectRows(executor, table, {condition, condition == a ? "a" : "b"});
  };
  const model::Comparison found =
      compareSides(executor, names ? Table{namedColumns(table, *names)} : table,
                   {a, optionalAt<std::string>(parameters, "b").value_or("")}, select,
                   [&](const Column& column) { return prepareForComparing(executor, column); });
  if (found.rowsA == 0) throw ParameterError("a", "no row meets the condition");
  if (found.rowsB == 0) throw ParameterError("b", "there is no row to compare them with");

  // A constant column has no effect size and no p-value.
  const auto cellOf = [](double value) { return std::isnan(value) ? std::string() : formatNumber(value, 3); };
  Json columns = Json::array();
  TextGrid grid{{"name", "separation", "mean A", "mean B", "effect", "p"}};
  for (const model::ComparedColumn& one : found.columns) {
    const model::ColumnInfo& column = one.column;
    Json& entry = columns.emplace_back(Json{{"name", column.name}, {"separation", one.separation}});
    auto& row = grid.emplace_back(std::vector{column.name, cellOf(one.separation)});
    if (!std::isnan(one.meanA + one.meanB)) {
      entry.update({{"mean_a", one.meanA}, {"mean_b", one.meanB}, {"effect", one.effect}, {"p", one.p}});
      row.insert(row.end(),
                 {formatValue(column.kind, one.meanA, column.timeZone),
                  formatValue(column.kind, one.meanB, column.timeZone), cellOf(one.effect), cellOf(one.p)});
    }
    row.resize(grid.front().size());
  }
  const Index rows = totalRows(executor, table);
  return {
      .report = {{"rows_a", found.rowsA}, {"rows_b", found.rowsB}, {"columns", columns}},
      .headlines = {{"Rows A", formatShare(found.rowsA, rows)}, {"Rows B", formatShare(found.rowsB, rows)}},
      .chosen = {{"columns", names.value_or(namesOf(table.columns))}},
      .line = std::format("{}; {} against {}", a, formatCount(found.rowsA, "row"), formatCount(found.rowsB)),
      .details = [grid] { return grid; },
      .output = tableOfDifferences(executor, found.columns)};
}

}  // namespace

Analysis compareAnalysis() {
  Field columns = columnsField("The columns to rank; all by default");
  columns.acceptsText = true;
  return {{.id = "compare",
           .title = "Compare",
           .help = "Rank the columns by how they set some rows apart from the others",
           .inputs = {{.accepts = {PortKind::table}}},
           .outputs = {{.kind = PortKind::table}},
           .fields = {{.id = "a",
                       .label = "Rows A",
                       .help = "The condition that they meet",
                       .kind = FieldKind::expression,
                       .required = true},
                      {.id = "b",
                       .label = "Rows B",
                       .help = "The condition that they meet; all other rows by default",
                       .kind = FieldKind::expression},
                      columns},
           .views = {{ViewKind::list, "Ranked columns"}}},
          runCompare};
}

}  // namespace warplens::analyses
