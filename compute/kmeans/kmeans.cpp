#include "compute/kmeans/kmeans.hpp"

#include <format>

#include "compute/backend/loops.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"
#include "compute/kmeans/lloyd.hpp"
#include "compute/kmeans/means.hpp"
#include "compute/kmeans/seeding.hpp"

namespace warplens {
namespace {

using clustering::Label;
using clustering::Points;

/// Replaces the float32 centres with the means of the original values, and gives the inertia about those.
double refine(const Executor& executor, const std::vector<Column>& columns, const Points& points,
              Clustering& clusters) {
  double inertia = 0;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const ArrayView values = columns[column].values.view();
    const clustering::Axis& axis = points.axes[column];
    const std::vector<double> means = clustering::exactMeans(executor, values, axis.spread, clusters);
    for (std::size_t cluster = 0; cluster < means.size(); ++cluster)
      clusters.centers[cluster][column] = means[cluster];

    const Buffer<double> deviceMeans = executor.upload(means);
    const clustering::SumSquares squares{values, clusters.labels.view().typed<Label>(), deviceMeans.data(),
                                         1 / axis.divisor};
    inertia += reduce(executor, values.size, squares).sum;
  }
  return inertia;
}

struct Run {
  KMeansResult result;
  /// The observer asked for this to be the last.
  bool kept = false;
};

Run runOnce(const Executor& executor, const Points& points, const KMeansParameters& parameters, int start,
            const KMeansObserver& observer) {
  clustering::Lloyd lloyd(executor, points,
                          clustering::chooseStart(executor, points.view, parameters, start));
  const auto snapshot = [&] {
    Clustering state = lloyd.snapshot();
    state.start = start;
    return state;
  };
  const std::string stage =
      parameters.restarts > 1 ? std::format("start {} of {}, ", start + 1, parameters.restarts) : "";
  const int limit = parameters.stopAt ? std::min(parameters.stopAt->iteration, parameters.maxIterations)
                                      : parameters.maxIterations;
  bool converged = false;
  bool kept = false;
  for (int iteration = 0; iteration < limit && !converged && !kept; ++iteration) {
    executor.report(std::format("{}iteration {}", stage, iteration + 1), Index{start} * limit + iteration,
                    Index{parameters.restarts} * limit);
    const auto change = lloyd.iterate();
    converged = change.movedRows == 0 || change.squaredShift < parameters.tolerance * points.meanVariance;
    kept = observer && !observer(snapshot);
  }
  return {{.clustering = snapshot(), .converged = converged, .missing = points.view.rows - points.complete},
          kept};
}

void validate(const KMeansParameters& parameters) {
  if (parameters.stopAt && parameters.stopAt->iteration < 1)
    throw UsageError("stop-at", "the first iteration is 1");
  if (parameters.k < 1) throw ParameterError("k", "k must be at least 1");
  if (parameters.restarts < 1) throw ParameterError("restarts", "there must be at least one start");
  if (parameters.maxIterations < 1)
    throw ParameterError("max-iterations", "there must be at least one iteration");
}

}  // namespace

KMeansResult kmeans(const Executor& executor, const std::vector<Column>& columns,
                    const KMeansParameters& parameters, const KMeansObserver& observer) {
  validate(parameters);
  const Points points = clustering::preparePoints(executor, columns, parameters.standardize);
  if (parameters.k > points.complete) {
    throw ParameterError("k", std::format("k is {}, but there are fewer distinct rows: only {} in all",
                                          parameters.k, formatCount(points.complete, "complete row")));
  }

  KMeansParameters effective = parameters;
  if (parameters.start == KMeansStart::maxMin) effective.restarts = 1;  // It would start the same way again.

  const int first = parameters.stopAt ? parameters.stopAt->start : 0;
  const int last = parameters.stopAt ? first : effective.restarts - 1;
  KMeansResult best;
  for (int start = first; start <= last; ++start) {
    auto [result, kept] = runOnce(executor, points, effective, start, observer);
    result.inertia = refine(executor, columns, points, result.clustering);
    if (std::isinf(result.inertia)) {
      throw ParameterError("standardize", "the values are too large to square; standardise the columns");
    }
    if (kept) return result;
    if (start == first || result.inertia < best.inertia) best = std::move(result);
  }
  return best;
}

}  // namespace warplens
