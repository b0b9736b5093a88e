#include <format>

#include "app/analyses/charts/chart.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"

namespace warplens::analyses {
namespace {

Result runBoxes(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const Column column = namedColumn(table, parameters["column"], "column");
  if (column.kind == ColumnKind::text)
    throw ParameterError("column", std::format("column \"{}\" has no numbers", column.name));
  std::vector<Measure> measures;
  for (const auto& [name, share] : {std::pair{"median", 0.5},
                                    {"5th percentile", 0.05},
                                    {"q1", 0.25},
                                    {"q3", 0.75},
                                    {"95th percentile", 0.95}})
    measures.push_back({name, Statistic::quantile, column, share});

  constexpr Index bins = 20;
  Result result = drawChart(
      executor, table,
      {model::ChartForm::boxes, ranked(axisRequest(parameters, "by", bins), measures.front(), parameters),
       seriesRequest(parameters), measures, parameters["log"]});
  auto& chart = std::get<model::ChartData>(result.view);
  chart.measure.name = column.name;
  chart.remarks.emplace_back("Whiskers: 5th to 95th percentile");
  return result;
}

Json suggestBoxes(const Executor& executor, const Value& data) {
  const auto& table = std::get<Table>(data);
  const std::vector<Column> columns = columnsByInterest(executor, table);
  if (columns.empty() || columns.front().kind == ColumnKind::text) return {};
  return {{"column", columns.front().name},
          {"by", expression::quoteName(likelyKeys(executor, table).front())}};
}

}  // namespace

Analysis boxesAnalysis() {
  std::vector<Field> fields{{.id = "column",
                             .label = "Values",
                             .help = "The column whose spread is drawn",
                             .kind = FieldKind::column,
                             .required = true},
                            chartKeyField("by", "A box for each", "The key, such as species"),
                            chartSplitField()};
  std::ranges::move(rankingFields(), std::back_inserter(fields));
  fields.push_back(chartLogField());
  return {charting({.id = "boxes",
                    .title = "Box plot",
                    .help = "Draw the median, the quartiles and the spread of a column in each group",
                    .icon = "boxes",
                    .keywords = "whisker distribution quartiles spread",
                    .fields = fields}),
          runBoxes, suggestBoxes};
}

}  // namespace warplens::analyses
