#include "compute/kmeans/points.hpp"

#include <format>

#include "compute/backend/loops.hpp"
#include "compute/core/error.hpp"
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

/// Of a column's complete rows.
struct Spread {
  Index count = 0;
  double mean = 0;
  double deviation = 0;
  double min = 0;
  double max = 0;
};

Spread measureSpread(const Executor& executor, const Column& column, const std::uint8_t* incomplete) {
  const Summary summary = summarizeUsable(executor, column);
  const ArrayView values = column.values.view();
  const double scale = scaleToUnit(summary.max - summary.min);
  const auto about = [&](double pivot) {
    return reduce(executor, values.size, Moments{values, incomplete, pivot, scale});
  };

  double pivot = summary.mean;
  Moments::Value moments = about(pivot);
  if (moments.count == 0) throw ParameterError("columns", "no row has a value in all of the chosen columns");
  const auto count = static_cast<double>(moments.count);
  if (moments.count < summary.finite) {
    // The rows left out may have pulled the pivot so far off that the variance would cancel away.
    pivot = std::clamp(pivot + moments.sum / count / scale, moments.min, moments.max);
    moments = about(pivot);
  }
  const double shift = moments.sum / count;
  const double deviation = std::sqrt(std::max(0.0, moments.squares / count - shift * shift)) / scale;
  return {moments.count, pivot + shift / scale, deviation, moments.min, moments.max};
}

/// Near the mean, but a round binary number: whole numbers then stay exact in float32, and so do their ties.
double roundOffset(const Spread& spread) {
  if (spread.deviation == 0) return spread.min;
  const double grid = 1 / scaleToUnit(spread.deviation) / 16;
  return std::round(spread.mean / grid) * grid;
}

}  // namespace

double scaleToUnit(double magnitude) {
  constexpr int exponentLimit = 900;  // Leaves room to multiply by 2^62.
  if (magnitude == 0) return 1;
  return std::ldexp(1.0, -1 - std::clamp(std::ilogb(magnitude), -exponentLimit, 1023));
}

Points preparePoints(const Executor& executor, const std::vector<Column>& columns, bool standardize) {
  const Index rows = columns.front().values.size();
  const auto incomplete = executor.filled<std::uint8_t>(rows);
  for (const Column& column : columns) {
    if (summarizeUsable(executor, column).missing == 0) continue;
    forEach(executor, rows, MarkIncomplete{column.values.view(), incomplete.data()});
  }

  Points points;
  std::vector<double> deviations;
  double reach = 0;
  for (const Column& column : columns) {
    executor.report("Measuring columns", std::ssize(points.axes), std::ssize(columns));
    const Spread spread = measureSpread(executor, column, incomplete.data());
    const Axis axis{.offset = roundOffset(spread),
                    .weight = standardize && spread.deviation > 0 ? 1 / spread.deviation : 1,
                    .magnitude = std::max(-spread.min, spread.max)};
    reach = std::max(reach, axis.weight * std::max(spread.max - axis.offset, axis.offset - spread.min));
    points.axes.push_back(axis);
    points.complete = spread.count;
    deviations.push_back(spread.deviation);
  }

  const Index stride = divideUp(rows, PointsView::rowAlignment) * PointsView::rowAlignment;
  points.coordinates = executor.allocate<float>(stride * std::ssize(columns));
  points.view = {points.coordinates.data(), rows, stride, static_cast<int>(columns.size())};
  for (int column = 0; column < points.view.columns; ++column) {
    Axis& axis = points.axes[column];
    axis.scale = axis.weight * scaleToUnit(reach);
    points.meanVariance += std::pow(deviations[column] * axis.scale, 2) / points.view.columns;
    forEach(executor, stride,
            CenterColumn{columns[column].values.view(), incomplete.data(), axis.offset, axis.scale,
                         points.view.data + column * stride});
  }
  return points;
}

}  // namespace warplens::clustering
