#include "widgets/plots/chart_picture.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/words.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

using model::ChartCell;
using model::ChartForm;

namespace {

Interval withLogarithmicMargins(Interval range) {
  if (range.width() < 0) return {1, 10};
  const double margin = std::max(1.5, std::pow(range.high / range.low, 1.0 / 8));
  return {range.low / margin, range.high * margin};
}

}  // namespace

bool ChartPicture::isSideways() const {
  if (chart.across.column.kind != ColumnKind::text || isMatrix() || chart.form == ChartForm::line)
    return false;
  std::size_t longest = 0;
  for (const auto& place : chart.across.places) longest = std::max(longest, letterCount(place.label));
  constexpr std::size_t lettersSideBySide = 48;
  return (longest + 1) * placeCount() > lettersSideBySide;
}

bool ChartPicture::canStack() const {
  const auto isNegative = [](const ChartCell& cell) { return cell.value < 0; };
  return chart.form == ChartForm::bars && chart.isAdditive && !chart.isLogarithmic &&
         std::ranges::none_of(chart.cells, isNegative) && std::ranges::none_of(selected, isNegative);
}

double ChartPicture::positionOf(std::size_t place) const {
  return chart.form == ChartForm::line ? chart.across.places[place].position : static_cast<double>(place);
}

Interval ChartPicture::valueRange() const {
  const bool startsAtZero = (chart.form == ChartForm::bars || chart.isAdditive) &&
                            !holdsTimes(chart.measure.kind) && !chart.isLogarithmic;
  Interval range = startsAtZero ? Interval{} : Interval{infinity, -infinity};
  const auto include = [&](double value) {
    if (std::isfinite(value) && (value > 0 || !chart.isLogarithmic))
      range = {std::min(range.low, value), std::max(range.high, value)};
  };
  const bool stacks = isStacked();
  for (const std::vector<ChartCell>* cells : {&chart.cells, &selected}) {
    std::vector<double> tops(placeCount());
    for (std::size_t i = 0; i < cells->size(); ++i) {
      const ChartCell& cell = (*cells)[i];
      include(stacks ? tops[i % placeCount()] += cell.value : cell.value);
      if (chart.form == ChartForm::boxes && cell.rows > 0) std::ranges::for_each(cell.box, include);
    }
  }
  if (chart.isLogarithmic) return withLogarithmicMargins(range);
  if (range.width() < 0) return {0, 1};
  const double margin = range.width() > 0 ? range.width() / 12 : std::max(1.0, std::abs(range.low) / 100);
  const auto widened = [&](double end, double by) {
    return startsAtZero && end == 0 && range.width() > 0 ? 0 : end + by;
  };
  return {widened(range.low, -margin), widened(range.high, isSideways() ? 2 * margin : margin)};
}

Interval ChartPicture::colorRange() const {
  std::vector<double> values;
  for (const ChartCell& cell : shownCells()) {
    if (cell.rows > 0 && std::isfinite(cell.value)) values.push_back(cell.value);
  }
  if (values.empty()) return {notANumber, notANumber};
  std::ranges::sort(values);
  // A few far cells would leave all others one colour.
  const std::size_t spared = values.size() / 25;
  const Interval bulk{values[spared], values[values.size() - 1 - spared]};
  const Interval all{values.front(), values.back()};
  return bulk.width() > 0 && all.width() > 4 * bulk.width() && !chart.isAdditive ? bulk : all;
}

QColor ChartPicture::colorOf(std::size_t series, std::size_t place) const {
  if (!chart.split) {
    const std::optional<int> own = chart.across.places[place].color;
    return own && chart.across.column.holdsClusters && chart.form != ChartForm::line ? clusterColor(*own)
                                                                                     : theme().accent;
  }
  const model::ChartAxis::Place& one = chart.split->places[series];
  return one.isRest ? QColor(noGroupColor) : clusterColor(one.color.value_or(static_cast<int>(series)));
}

QString ChartPicture::describeValue(double value, int digits) const {
  if (std::isnan(value)) return {};
  return toQt(holdsTimes(chart.measure.kind) ? formatValue(chart.measure.kind, value, chart.measure.timeZone)
                                             : formatNumber(value, digits));
}

QColor correlationColor(double r) {
  static const ColorMap map{"", {0x1f6fb4, 0x8fc1e3, 0xf5f5f5, 0xf7b27a, 0xd55e00}};
  return map.at((r + 1) / 2);
}

}  // namespace warplens::widgets
