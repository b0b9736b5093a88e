#include <format>

#include "app/analyses/charts/chart.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"

namespace warplens::analyses {
namespace {

Result runLine(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  constexpr Index bins = 400;
  AxisRequest across = axisRequest(parameters, "by", bins);
  if (const Column* column = table.find(across.key.name());
      column != nullptr && column->kind == ColumnKind::text) {
    throw ParameterError("by",
                         std::format("a line needs dates or numbers, and \"{}\" is text", column->name));
  }
  across.isScale = true;
  across.order = PlaceOrder::key;
  across.keepsMissing = false;
  return drawChart(executor, table,
                   {model::ChartForm::line,
                    across,
                    seriesRequest(parameters),
                    {chartMeasure(executor, table, parameters)},
                    parameters["log"]});
}

Json suggestLine(const Executor& /*executor*/, const Value& data) {
  const std::vector<Column>& columns = std::get<Table>(data).columns;
  auto along = std::ranges::find_if(columns, holdsTimes, &Column::kind);
  if (along == columns.end()) along = std::ranges::find_if(columns, isNamedAsYear);
  if (along == columns.end()) along = std::ranges::find(columns, ColumnKind::number, &Column::kind);
  return along != columns.end() ? Json{{"by", expression::quoteName(along->name)}} : Json();
}

}  // namespace

Analysis lineAnalysis() {
  return {
      charting({.id = "line",
                .title = "Line chart",
                .help = "Draw a count, a sum or a mean over time, by day, week, month or year",
                .icon = "line",
                .keywords = "time series trend timeline resample daily weekly monthly",
                .fields = {chartKeyField(
                               "by", "Along",
                               "A column of dates or numbers, or a period such as truncate(at, \"week\")"),
                           chartMeasureField(), chartSplitField(), chartLogField()}}),
      runLine, suggestLine};
}

}  // namespace warplens::analyses
