#include "compute/kmeans/means.hpp"

#include "compute/backend/summing.hpp"
#include "compute/kmeans/points.hpp"

namespace warplens::clustering {

std::vector<double> exactMeans(const Executor& executor, const ArrayView& column, const Spread& spread,
                               const Clustering& clusters, Precision precision) {
  const int bits = summandBits(spread.count);
  constexpr int bitsBelowOne = 1074;  // A float64 has no smaller one.
  const int digits = precision == Precision::ofEveryValue ? bitsBelowOne / bits + 2 : 2;
  const double fine = std::ldexp(1.0, bits);
  const SumColumn rule{column, clusters.labels.view().typed<Label>(),
                       scaleToUnit(std::max(-spread.min, spread.max)) * fine, fine, digits};
  const std::vector<Index> sums = tally(executor, column.size, digits * std::ssize(clusters.sizes), rule);
  std::vector<double> means(clusters.sizes.size());
  for (std::size_t cluster = 0; cluster < means.size(); ++cluster) {
    long double units = 0;
    for (int digit = digits; digit-- > 0;) units = sums[digits * cluster + digit] + units / fine;
    means[cluster] = static_cast<double>(units / clusters.sizes[cluster] / rule.unitsPerValue);
  }
  return means;
}

double moveToMeans(const Executor& executor, const std::vector<Column>& columns, const Points& points,
                   Clustering& clusters, Precision precision) {
  double inertia = 0;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const ArrayView values = columns[column].values.view();
    const Axis& axis = points.axes[column];
    const std::vector<double> means = exactMeans(executor, values, axis.spread, clusters, precision);
    for (std::size_t cluster = 0; cluster < means.size(); ++cluster)
      clusters.centers[cluster][column] = means[cluster];
    const Buffer<double> deviceMeans = executor.upload(means);
    const SumSquares squares{values, clusters.labels.view().typed<Label>(), deviceMeans.data(),
                             1 / axis.divisor};
    inertia += sumRows(executor, values.size, squares).total();
  }
  return inertia;
}

}  // namespace warplens::clustering
