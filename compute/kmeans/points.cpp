#include "compute/kmeans/points.hpp"

#include <format>

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/summary/outliers.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::clustering {
namespace {

Summary summarizeUsable(const Executor& executor, const Column& column) {
  const auto refuse = [&](std::string_view cause) {
    return ParameterError("columns", std::format("column \"{}\" {}; leave it out", column.name, cause));
  };
  if (column.kind == ColumnKind::text) throw refuse("is text, which has no distances");
  const Summary summary = summarize(executor, column.values);
  if (summary.infinite > 0) throw refuse("has an infinite value");
  if (summary.finite == 0) throw refuse("is empty");
  constexpr double largest = 1e280;  // Leaves room for sums and differences.
  if (std::max(-summary.min, summary.max) > largest) throw refuse("has values too large to add up");
  return summary;
}

/// Near the mean, but a round binary number: whole numbers then stay exact in float32, and so do their ties.
double roundOffset(const Spread& spread) {
  if (spread.deviation == 0) return spread.min;
  const double grid = 1 / scaleToUnit(spread.deviation) / 16;
  return std::round(spread.mean / grid) * grid;
}

}  // namespace

Buffer<std::uint8_t> findIncomplete(const Executor& executor, const std::vector<Column>& columns) {
  if (columns.empty()) throw ParameterError("columns", "choose at least one numeric column");
  auto incomplete = executor.filled<std::uint8_t>(columns.front().values.size());
  for (const Column& column : columns) {
    if (summarizeUsable(executor, column).missing == 0) continue;
    forEach(executor, incomplete.size(), MarkIncomplete{column.values.view(), incomplete.data()});
  }
  return incomplete;
}

Points measurePoints(const Executor& executor, const std::vector<Column>& columns, Scaling scaling) {
  Points points{.incomplete = findIncomplete(executor, columns)};
  points.partition = executor.shards().partitionOf(points.incomplete.size());
  const RowFilter complete{points.incomplete.data(), 0};
  double reach = 0;
  for (const Column& column : columns) {
    executor.report("Measuring columns", std::ssize(points.axes), std::ssize(columns));
    const Spread spread = measureSpread(executor, column.values, complete);
    if (spread.count == 0) throw ParameterError("columns", "no row has a value in all of the chosen columns");
    Axis axis{.spread = spread, .offset = roundOffset(spread)};
    if (scaling == Scaling::eachToItsRange) {
      axis.divisor = 1 / scaleToUnit(axis.reach());
    } else {
      axis.deviationWithoutOutliers = deviationWithoutOutliers(executor, column.values, spread, complete);
      if (scaling == Scaling::standardized && spread.deviation > 0) axis.divisor = axis.typicalDeviation();
    }
    reach = std::max(reach, axis.reach() / axis.divisor);
    points.axes.push_back(axis);
    points.complete = spread.count;
  }
  points.unit = scaleToUnit(reach);
  return points;
}

Points withCoordinates(const Executor& executor, const std::vector<Column>& columns, Points points) {
  const Index rows = points.incomplete.size();
  const Index stride = PointsView::strideFor(rows);
  points.coordinates = executor.allocate<float>(stride * std::ssize(columns));
  points.view = {points.coordinates.data(), rows, stride, static_cast<int>(columns.size())};
  for (int column = 0; column < points.view.columns; ++column) {
    Axis& axis = points.axes[column];
    axis.scale = points.unit / axis.divisor;
    points.meanVariance += std::pow(axis.spread.deviation * axis.scale, 2) / points.view.columns;
    forEach(executor, stride,
            CenterColumn{columns[column].values.view(), points.incomplete.data(), axis.offset, axis.scale,
                         points.view.data + column * stride});
  }
  return points;
}

}  // namespace warplens::clustering
