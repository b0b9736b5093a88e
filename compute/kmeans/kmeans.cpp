#include "compute/kmeans/kmeans.hpp"

#include <format>

#include "compute/backend/loops.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"
#include "compute/kmeans/lloyd.hpp"
#include "compute/kmeans/seeding.hpp"

namespace warplens {
namespace {

using clustering::Label;
using clustering::Points;

/// Each cluster's mean of a column. The two integers of a sum hold more digits than a float64 has.
std::vector<double> exactMeans(const Executor& executor, const ArrayView& column,
                               const clustering::Axis& axis, int summandBits, const Clustering& clusters) {
  const double fine = std::ldexp(1.0, summandBits);
  const clustering::SumColumn rule{column, clusters.labels.view().typed<Label>(),
                                   clustering::scaleToUnit(axis.magnitude) * fine, fine};
  const std::vector<Index> sums = tally(executor, column.size, 2 * std::ssize(clusters.sizes), rule);

  std::vector<double> means(clusters.sizes.size());
  for (std::size_t cluster = 0; cluster < means.size(); ++cluster) {
    const long double units = sums[2 * cluster] + static_cast<long double>(sums[2 * cluster + 1]) / fine;
    means[cluster] = static_cast<double>(units / clusters.sizes[cluster] / rule.unitsPerValue);
  }
  return means;
}

/// Replaces the float32 centres with the means of the original values, and gives the inertia about those.
double refine(const Executor& executor, const std::vector<Column>& columns, const Points& points,
              Clustering& clusters) {
  double inertia = 0;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const ArrayView values = columns[column].values.view();
    const clustering::Axis& axis = points.axes[column];
    const std::vector<double> means = exactMeans(executor, values, axis, points.summandBits(), clusters);
    for (std::size_t cluster = 0; cluster < means.size(); ++cluster)
      clusters.centers[cluster][column] = means[cluster];

    const Buffer<double> deviceMeans = executor.upload(means);
    const clustering::SumSquares squares{values, clusters.labels.view().typed<Label>(), deviceMeans.data(),
                                         axis.weight};
    inertia += reduce(executor, values.size, squares).sum;
  }
  return inertia;
}

KMeansResult runOnce(const Executor& executor, const Points& points, const KMeansParameters& parameters,
                     int restart, const KMeansObserver& observer) {
  clustering::Lloyd lloyd(executor, points,
                          clustering::chooseStart(executor, points.view, parameters, restart));
  bool converged = false;
  for (int iteration = 0; iteration < parameters.maxIterations && !converged; ++iteration) {
    const std::string start =
        parameters.restarts > 1 ? std::format("start {} of {}, ", restart + 1, parameters.restarts) : "";
    executor.report(std::format("{}iteration {}", start, iteration + 1),
                    Index{restart} * parameters.maxIterations + iteration,
                    Index{parameters.restarts} * parameters.maxIterations);
    const auto change = lloyd.iterate();
    converged = change.movedRows == 0 || change.squaredShift < parameters.tolerance * points.meanVariance;
    if (observer) observer([&] { return lloyd.snapshot(); });
  }
  return {
      .clustering = lloyd.snapshot(), .converged = converged, .missing = points.view.rows - points.complete};
}

void validate(const std::vector<Column>& columns, const KMeansParameters& parameters) {
  if (columns.empty()) throw ParameterError("columns", "choose at least one numeric column");
  if (parameters.k < 1) throw ParameterError("k", "k must be at least 1");
  if (parameters.restarts < 1) throw ParameterError("restarts", "there must be at least one start");
  if (parameters.maxIterations < 1)
    throw ParameterError("max-iterations", "there must be at least one iteration");
}

}  // namespace

KMeansResult kmeans(const Executor& executor, const std::vector<Column>& columns,
                    const KMeansParameters& parameters, const KMeansObserver& observer) {
  validate(columns, parameters);
  const Points points = clustering::preparePoints(executor, columns, parameters.standardize);
  if (parameters.k > points.complete) {
    throw ParameterError("k", std::format("k is {}, but there are fewer distinct rows: only {} in all",
                                          parameters.k, formatCount(points.complete, "complete row")));
  }

  KMeansParameters effective = parameters;
  if (parameters.start == KMeansStart::maxMin) effective.restarts = 1;  // It would start the same way again.

  KMeansResult best;
  for (int restart = 0; restart < effective.restarts; ++restart) {
    KMeansResult result = runOnce(executor, points, effective, restart, observer);
    result.inertia = refine(executor, columns, points, result.clustering);
    if (std::isinf(result.inertia)) {
      throw ParameterError("standardize", "the values are too large to square; standardise the columns");
    }
    if (restart == 0 || result.inertia < best.inertia) best = std::move(result);
  }
  return best;
}

}  // namespace warplens
