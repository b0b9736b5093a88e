#include "compute/kmeans/kmeans.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/kmeans/float64_lloyd.hpp"
#include "compute/kmeans/lloyd.hpp"
#include "compute/kmeans/means.hpp"
#include "compute/kmeans/seeding.hpp"

namespace warplens {
namespace {

using clustering::Points;

struct Run {
  KMeansResult result;
  /// The observer asked for this to be the last.
  bool kept = false;
};

/// Iterates a Lloyd or a Float64Lloyd to its end.
template <class Iteration>
Run iterate(const Executor& executor, Iteration lloyd, const KMeansParameters& parameters, int start,
            const KMeansObserver& observer) {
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
    converged = change.movedRows == 0 || change.relativeShift < parameters.tolerance;
    kept = observer && !observer(snapshot);
  }
  return {{.clustering = snapshot(), .converged = converged}, kept};
}

/// Gives the run with the lowest inertia, or nothing as soon as `runOnce` does.
std::optional<KMeansResult> bestRun(const KMeansParameters& parameters,
                                    const std::function<std::optional<Run>(int start)>& runOnce) {
  const int first = parameters.stopAt ? parameters.stopAt->start : 0;
  const int last = parameters.stopAt ? first : parameters.restarts - 1;
  std::optional<KMeansResult> best;
  for (int start = first; start <= last; ++start) {
    std::optional<Run> run = runOnce(start);
    if (!run) return std::nullopt;
    if (run->kept) return std::move(run->result);
    if (!best || run->result.inertia < best->inertia) best = std::move(run->result);
  }
  return best;
}

/// Clusters under a millionth of the data's extent are lost in the rounding of float32 coordinates.
bool isTooFine(double inertia, const Points& points) {
  const double total = points.meanVariance * points.view.columns * static_cast<double>(points.complete);
  return inertia > 0 && inertia * points.unit * points.unit < total * 0x1p-36;
}

/// Gives nothing if float32 proves too coarse for this data.
std::optional<KMeansResult> clusterInFloat32(const Executor& executor, const std::vector<Column>& columns,
                                             const Points& measured, const KMeansParameters& parameters,
                                             const KMeansObserver& observer) {
  const auto hasOutliers = [](const clustering::Axis& axis) {
    return axis.deviationWithoutOutliers.has_value();
  };
  if (std::ranges::any_of(measured.axes, hasOutliers)) return std::nullopt;
  const Points points = clustering::withCoordinates(executor, columns, measured);
  return bestRun(parameters, [&](int start) -> std::optional<Run> {
    const std::vector<float> centers = clustering::chooseStart(executor, points, parameters, start);
    if (centers.empty()) return std::nullopt;
    Run run = iterate(executor, clustering::Lloyd(executor, points, centers), parameters, start, observer);
    run.result.inertia =
        moveToMeans(executor, columns, points, run.result.clustering, clustering::Precision::ofLargestValue);
    if (!run.kept && isTooFine(run.result.inertia, points)) return std::nullopt;
    return run;
  });
}

KMeansResult clusterInFloat64(const Executor& executor, const std::vector<Column>& columns,
                              const Points& points, const KMeansParameters& parameters,
                              const KMeansObserver& observer) {
  const auto runOnce = [&](int start) {
    Run run = iterate(executor, clustering::Float64Lloyd(executor, columns, points, parameters, start),
                      parameters, start, observer);
    run.result.inertia = run.result.clustering.history.back().inertia;
    return run;
  };
  return bestRun(parameters, runOnce).value_or(KMeansResult());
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
  const Points points = measurePoints(executor, columns, clustering::standardizedIf(parameters.standardize));
  if (parameters.k > points.complete) {
    throw ParameterError("k", std::format("k is {}, but there are fewer distinct rows: only {} in all",
                                          parameters.k, formatCount(points.complete, "complete row")));
  }

  KMeansParameters effective = parameters;
  if (parameters.start == KMeansStart::maxMin) effective.restarts = 1;  // It would start the same way again.

  std::optional<KMeansResult> result = clusterInFloat32(executor, columns, points, effective, observer);
  if (!result) result = clusterInFloat64(executor, columns, points, effective, observer);
  if (std::isinf(result->inertia))
    throw ParameterError("standardize", "the values are too large to square; standardise the columns");
  result->missing = points.missing();
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (points.axes[column].deviationWithoutOutliers) result->columnsWithOutliers.push_back(column);
  }
  return std::move(*result);
}

}  // namespace warplens
