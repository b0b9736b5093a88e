// What the charts of groups have in common.

#pragma once

#include "app/analyses/charts/chart_axis.hpp"

namespace warplens::analyses {

/// Completes the descriptor of a chart.
model::Descriptor charting(model::Descriptor descriptor);

Field chartKeyField(std::string id, std::string label, std::string help);
Field chartMeasureField();
Field chartSplitField();
Field chartLogField();
/// These are "order" and "top".
std::vector<Field> rankingFields();

/// These take the one item of a parameter.
AxisRequest axisRequest(const Json& parameters, const std::string& parameter, Index bins);
Measure chartMeasure(const Executor& executor, const Table& table, const Json& parameters);
/// Applies the fields of `rankingFields`.
AxisRequest ranked(AxisRequest request, const Measure& ranking, const Json& parameters);
/// Gives nothing if the chart is not split.
std::optional<AxisRequest> seriesRequest(const Json& parameters);

struct ChartRequest {
  model::ChartForm form = model::ChartForm::bars;
  AxisRequest across;
  std::optional<AxisRequest> split;
  /// The first is what is drawn. A box has four more, in the order of ChartCell::box.
  std::vector<Measure> measures;
  bool isLogarithmic = false;
};

Result drawChart(const Executor& executor, const Table& table, const ChartRequest& request);

}  // namespace warplens::analyses
