#include "app/analyses/charts/chart.hpp"
#include "app/analyses/registry.hpp"

namespace warplens::analyses {
namespace {

Result runBars(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  constexpr Index bins = 30;
  const Measure measure = chartMeasure(executor, table, parameters);
  return drawChart(executor, table,
                   {model::ChartForm::bars,
                    ranked(axisRequest(parameters, "by", bins), measure, parameters),
                    seriesRequest(parameters),
                    {measure},
                    parameters["log"]});
}

Json suggestBars(const Executor& executor, const Value& data) {
  return {{"by", expression::quoteName(likelyKeys(executor, std::get<Table>(data)).front())}};
}

}  // namespace

Analysis barsAnalysis() {
  std::vector fields{chartKeyField("by", "A bar for each", "The key, such as payment or hour(pickup)"),
                     chartMeasureField(), chartSplitField()};
  std::ranges::move(rankingFields(), std::back_inserter(fields));
  fields.push_back(chartLogField());
  return {charting({.id = "bars",
                    .title = "Bar chart",
                    .help = "Draw a count, a sum or a mean for each category",
                    .icon = "bars",
                    .keywords = "column chart ranking top by average",
                    .fields = fields}),
          runBars, suggestBars};
}

}  // namespace warplens::analyses
