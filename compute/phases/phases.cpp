#include "compute/phases/phases.hpp"

#include <format>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/summing.hpp"
#include "compute/phases/otsu.hpp"
#include "compute/phases/rules.hpp"
#include "compute/summary/outliers.hpp"
#include "compute/summary/spread.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

struct PhaseTotals {
  Index count;
  double mean;
  double least;
  double most;
};

/// Below `upper`, which the midpoint of two neighbouring floats need not be.
double boundBetween(double lower, double upper) {
  return std::min(std::midpoint(lower, upper), std::nextafter(upper, -infinity));
}

/// A value of that type is above the result just if it is above `bound`.
template <class Real>
Real roundedDown(double bound) {
  const auto nearest = static_cast<Real>(bound);
  return nearest > bound ? std::nextafter(nearest, Real{-floatInfinity}) : nearest;
}

/// Of the voxels that are nearest to each centre. A centre with none is left out.
template <class Real>
std::vector<PhaseTotals> totalsAround(const Executor& executor, const Array& values,
                                      const std::vector<double>& centers) {
  const auto boundBefore = [&](std::size_t phase) {
    if (phase >= centers.size()) return infinity;
    return phase == 0 ? -infinity : boundBetween(centers[phase - 1], centers[phase]);
  };
  std::vector<PhaseTotals> totals;
  for (std::size_t first = 0; first < centers.size(); first += phasing::SumPhases<Real>::width) {
    phasing::SumPhases<Real> rule{values.view()};
    for (std::size_t phase = first; Real& bound : rule.bounds)
      bound = roundedDown<Real>(boundBefore(phase++));
    for (const FiniteTotals<Real>& phase : sumRows(executor, values.size(), rule).phases) {
      if (phase.count() > 0) totals.push_back({phase.count(), phase.mean(), phase.min(), phase.max()});
    }
  }
  return totals;
}

/// A phase that is lacking takes the value farthest from its centre.
std::vector<PhaseTotals> totalsOfAll(const Executor& executor, const Array& values,
                                     std::vector<double> centers, int k) {
  const bool fitsFloat32 =
      (values.type() == ScalarType::float32 || sizeOf(values.type()) <= 2) && values.rescale() == Rescale{};
  while (true) {
    const std::vector<PhaseTotals> totals =
        (fitsFloat32 ? totalsAround<float> : totalsAround<double>)(executor, values, centers);
    if (std::ssize(totals) == k) return totals;
    const auto reach = [](const PhaseTotals& phase) {
      return std::max(phase.mean - phase.least, phase.most - phase.mean);
    };
    const PhaseTotals widest = std::ranges::max(totals, {}, reach);
    if (reach(widest) == 0) {
      throw ParameterError(
          "k", std::format("k is {}, but the volume has fewer distinct values: only {}", k, totals.size()));
    }
    centers.resize(totals.size());
    std::ranges::transform(totals, centers.begin(), &PhaseTotals::mean);
    centers.push_back(widest.mean - widest.least == reach(widest) ? widest.least : widest.most);
    std::ranges::sort(centers);
  }
}

Phases phasesOf(const std::vector<PhaseTotals>& totals) {
  Phases phases;
  for (std::size_t phase = 0; phase < totals.size(); ++phase) {
    phases.centers.push_back(totals[phase].mean);
    phases.sizes.push_back(totals[phase].count);
    if (phase > 0) phases.bounds.push_back(boundBetween(totals[phase - 1].most, totals[phase].least));
  }
  return phases;
}

}  // namespace

Phases findPhases(const Executor& executor, const Array& values, const PhaseParameters& parameters) {
  const Summary summary = summarize(executor, values);
  if (std::cmp_greater(parameters.k, PhasesView::none))
    throw ParameterError("k", std::format("a volume can have at most {} clusters", PhasesView::none));
  if (summary.infinite > 0) {
    throw Error(std::format("k-means needs finite values, and the volume has {}",
                            formatCount(summary.infinite, "infinite voxel")));
  }
  if (summary.finite == 0) throw Error("the volume is empty: every voxel is missing");
  const Spread spread = measureSpread(executor, values);
  const double deviation = deviationWithoutOutliers(executor, values, spread).value_or(spread.deviation);

  Phases phases{.centers = otsuClasses(executor, values, parameters.k).means};
  while (!phases.converged && phases.iterations < parameters.maxIterations) {
    executor.report(std::format("iteration {}", phases.iterations + 1), phases.iterations,
                    parameters.maxIterations);
    Phases moved = phasesOf(totalsOfAll(executor, values, phases.centers, parameters.k));
    double shift = moved.centers.size() == phases.centers.size() ? 0 : infinity;
    for (std::size_t phase = 0; phase < phases.centers.size(); ++phase)
      shift += std::pow(moved.centers[phase] - phases.centers[phase], 2);
    moved.converged = moved.sizes == phases.sizes || shift < parameters.tolerance * deviation * deviation;
    moved.iterations = phases.iterations + 1;
    phases = std::move(moved);
  }
  phases.deviceBounds = executor.upload(phases.bounds);
  const auto centers = executor.upload(phases.centers);
  phases.inertia =
      sumRows(executor, values.size(), phasing::SumSquares{values.view(), phases.view(), centers.data()})
          .total();
  phases.missing = summary.missing;
  return phases;
}

Array paintPhases(const Executor& executor, const Array& values, const Phases& phases) {
  const auto labels = executor.allocate<std::uint8_t>(values.size());
  forEach(executor, values.size(), phasing::PaintPhases{values.view(), phases.view(), labels.data()});
  return Array(labels);
}

}  // namespace warplens
