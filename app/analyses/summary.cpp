#include "compute/summary/summary.hpp"

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/measure_column.hpp"
#include "app/model/positions.hpp"
#include "base/format.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/text/encode.hpp"

namespace warplens::analyses {
namespace {

using model::Statistics;

Table tabulate(const Executor& executor, const std::vector<std::string>& names,
               const std::vector<Statistics>& measured) {
  Column first =
      encodeText(executor, std::ssize(names), [&](Index row) { return std::string_view(names[row]); });
  first.name = "column";
  Table table{{first.withValues(toDevice(executor, first.values))}};
  std::vector<Index> counts(measured.size());
  std::ranges::transform(measured, counts.begin(), &Statistics::count);
  table.append({"count", Array(executor.upload(counts))});
  for (std::size_t figure = 0; figure < Statistics::names.size(); ++figure) {
    std::vector<double> values(measured.size());
    std::ranges::transform(measured, values.begin(),
                           [&](const Statistics& one) { return one.values.at(figure); });
    table.append({Statistics::names.at(figure).id, Array(executor.upload(values))});
  }
  return table;
}

Result runSummary(const Executor& executor, const Value& data, const Json& parameters,
                  const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const std::vector<Column> columns = chosenColumns(table, parameters);
  std::vector<Statistics> measured;
  Json entries = Json::array();
  TextGrid grid{{"name", "count"}};
  for (const Statistics::Name& name : Statistics::names) grid.front().emplace_back(name.id);
  for (const Column& column : columns) {
    executor.report("Summarising", std::ssize(measured), std::ssize(columns));
    const Statistics& statistics = measured.emplace_back(measureColumn(executor, column));
    Json& entry = entries.emplace_back(Json{{"name", column.name},
                                            {"count", statistics.count},
                                            {"missing", summarize(executor, column.values).missing}});
    if (!column.timeZone.empty()) entry["zone"] = column.timeZone;  // The times here are in UTC.
    auto& row = grid.emplace_back(std::vector{column.name, formatCount(statistics.count)});
    for (std::size_t figure = 0; figure < Statistics::names.size(); ++figure) {
      const double value = statistics.values.at(figure);
      const bool isPosition = figure != Statistics::deviation && !std::isnan(value);
      entry[Statistics::names.at(figure).id] =
          isPosition ? model::positionToJson({.kind = column.kind}, value) : Json(value);
      row.push_back(statistics.readable(figure));
    }
  }
  return {.report = {{"rows", table.rows()}, {"columns", entries}},
          .headlines = {{"Rows", formatCount(table.rows())}},
          .details = [grid] { return grid; },
          .output = tabulate(executor, namesOf(columns), measured)};
}

}  // namespace

Analysis summaryAnalysis() {
  Field columns = columnsField("The columns to summarise; all numeric ones by default");
  columns.acceptsText = true;
  return {{.id = "summary",
           .title = "Summary",
           .help = "Give each column's count, mean, deviation and exact quartiles",
           .inputs = {{.accepts = {PortKind::table}}},
           .outputs = {{.kind = PortKind::table}},
           .fields = {columns}},
          runSummary};
}

}  // namespace warplens::analyses
