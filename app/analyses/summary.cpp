#include "compute/summary/summary.hpp"

#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/measure_column.hpp"
#include "app/model/positions.hpp"
#include "base/format.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/weighted.hpp"
#include "compute/text/encode.hpp"

namespace warplens::analyses {
namespace {

using model::Statistics;

Table tabulate(const Executor& executor, const std::vector<std::string>& names,
               const std::vector<Statistics>& measured) {
  Table table{{textColumn(executor, "column", names)}};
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

void addToGrid(TextGrid& grid, const std::string& name, const std::vector<Column>& columns,
               const std::vector<double>& figures) {
  grid.front().push_back(name);
  for (std::size_t i = 0; i < columns.size(); ++i)
    grid[i + 1].push_back(std::isnan(figures[i]) ? "" : formatValue(columns[i], figures[i]));
}

/// Adds the quantiles that were asked for, and with weights the mean, to the report, the grid and the output.
void addChosenFigures(const Executor& executor, const Table& table, const std::vector<Column>& columns,
                      const Json& parameters, TextGrid& grid, Result& result) {
  const auto weight = optionalAt<std::string>(parameters, "weight");
  const auto shares = optionalAt<std::vector<double>>(parameters, "quantiles")
                          .value_or(weight ? std::vector{0.25, 0.5, 0.75} : std::vector<double>());
  const Array weights = weight ? weightColumn(table, *weight).values : Array();
  std::vector<std::vector<double>> figures(shares.size() + (weight ? 1 : 0),
                                           std::vector(columns.size(), notANumber));
  for (std::size_t i = 0; i < columns.size() && !figures.empty(); ++i) {
    const Column& column = columns[i];
    if (column.kind == ColumnKind::text) continue;
    std::vector<double> found =
        weight ? weightedQuantiles(executor, column.values, weights, shares)
               : quantiles(executor, column.values, summarize(executor, column.values).finite, shares);
    const auto asJson = [&](double value) {
      return std::isnan(value) ? Json() : model::positionToJson({.kind = column.kind}, value);
    };
    Json& entry = result.report["columns"][i];
    for (const double value : found) entry["quantiles"].push_back(asJson(value));
    if (weight)
      entry["weighted_mean"] = asJson(found.emplace_back(weightedMean(executor, column.values, weights)));
    for (std::size_t figure = 0; figure < found.size(); ++figure) figures[figure][i] = found[figure];
  }
  for (std::size_t figure = 0; figure < figures.size(); ++figure) {
    const std::string name =
        figure < shares.size() ? std::format("quantile {}", shares[figure]) : "weighted mean";
    std::get<Table>(result.output).append({name, Array(executor.upload(figures[figure]))});
    addToGrid(grid, name, columns, figures[figure]);
  }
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
  const Index rows = totalRows(executor, table);
  Result result{.report = {{"rows", rows}, {"columns", entries}},
                .headlines = {{"Rows", formatCount(rows)}},
                .output = tabulate(executor, namesOf(columns), measured)};
  addChosenFigures(executor, table, columns, parameters, grid, result);
  result.output = ownShare(executor, std::get<Table>(result.output));
  result.details = [grid] { return grid; };
  return result;
}

}  // namespace

Analysis summaryAnalysis() {
  Field columns = columnsField("The columns to summarise; all numeric ones by default");
  columns.acceptsText = true;
  return {
      {.id = "summary",
       .title = "Summary",
       .help = "Give each column's count, mean, deviation and exact quartiles",
       .inputs = {{.accepts = {PortKind::table}}},
       .outputs = {{.kind = PortKind::table}},
       .fields = {columns,
                  {.id = "quantiles",
                   .label = "Quantiles",
                   .help = "Also give the values at these shares, such as 0.1,0.9",
                   .kind = FieldKind::number,
                   .count = Field::anyCount,
                   .min = 0,
                   .max = 1},
                  weightField("Weigh each row by this column in those quantiles, and in a weighted mean")}},
      runSummary};
}

}  // namespace warplens::analyses
