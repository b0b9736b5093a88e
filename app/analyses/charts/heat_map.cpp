#include "app/analyses/charts/chart.hpp"
#include "app/analyses/registry.hpp"

namespace warplens::analyses {
namespace {

Result runHeatMap(const Executor& executor, const Value& data, const Json& parameters,
                  const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const auto axis = [&](const char* parameter) {
    constexpr Index bins = 40;
    constexpr Index categories = 30;
    AxisRequest request = axisRequest(parameters, parameter, bins);
    request.isScale = true;
    request.top = categories;
    request.order = PlaceOrder::key;
    request.keepsMissing = false;
    return request;
  };
  return drawChart(
      executor, table,
      {model::ChartForm::heatMap, axis("by"), axis("up"), {chartMeasure(executor, table, parameters)}});
}

Json suggestHeatMap(const Executor& executor, const Value& data) {
  const std::vector<std::string> keys = likelyKeys(executor, std::get<Table>(data));
  return keys.size() < 2
             ? Json()
             : Json{{"by", expression::quoteName(keys[0])}, {"up", expression::quoteName(keys[1])}};
}

}  // namespace

Analysis heatMapAnalysis() {
  return {charting({.id = "heatmap",
                    .title = "Heat map",
                    .help = "Colour a grid of two keys by a count, a sum or a mean",
                    .icon = "heatmap",
                    .keywords = "matrix crosstab grid tiles two-way",
                    .fields = {chartKeyField("by", "Across", "The key of the columns of the grid"),
                               chartKeyField("up", "Down", "The key of its rows"), chartMeasureField()}}),
          runHeatMap, suggestHeatMap};
}

}  // namespace warplens::analyses
