#include "app/analyses/support/fit_thresholds.hpp"
#include "app/analyses/support/suggest_thresholds.hpp"
#include "app/analyses/volumes/support/foreground.hpp"
#include "app/engine/queries/handlers.hpp"
#include "base/format.hpp"
#include "compute/regions/within.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::engine {
namespace {

const analyses::VoxelMask& maskOfStep(const QueryContext& context, model::NodeId step) {
  return std::get<analyses::VoxelMask>(context.snapshot.result(step).result.output);
}

/// Gives round thresholds that span the bulk of the values.
std::vector<double> thresholdsToTry(const Executor& executor, const Array& values) {
  constexpr int steps = 48;
  if (summarize(executor, values).finite == 0) return {};
  const Interval range = centralRange(histogram(executor, values, {}), 0.001);
  const double step = range.width() / steps;
  const double precision = values.holdsPlainIntegers() ? std::max(step / 2, 1.0) : step / 2;
  std::vector<double> thresholds;
  for (int i = 0; i <= steps; ++i) {
    const double threshold = roundToPrecision(range.low + i * step, precision);
    if (thresholds.empty() || threshold > thresholds.back()) thresholds.push_back(threshold);
  }
  return thresholds;
}

}  // namespace

model::FractionsQuery::Answer answer(const QueryContext& context, const model::FractionsQuery& query) {
  const auto found =
      analyses::Foreground::of(context.executor, context.snapshot.result(query.step).result.output);
  return {found.volume.box().first, profilesOf(context.executor, found.mask, found.region)};
}

model::ThresholdsQuery::Answer answer(const QueryContext& context, const model::ThresholdsQuery& query) {
  const analyses::VoxelMask& mask = maskOfStep(context, query.step);
  const Array values = valuesWithin(context.executor, mask.volume.values, mask.settings.within);
  return query.recipe ? analyses::suggestThresholds(context.executor, values, *query.recipe, query.dark)
                      : analyses::fitThresholds(context.executor, values, query.dark);
}

model::ThresholdCurveQuery::Answer answer(const QueryContext& context,
                                          const model::ThresholdCurveQuery& query) {
  const analyses::VoxelMask& mask = maskOfStep(context, query.step);
  const Executor& executor = context.executor;
  HysteresisParameters settings = mask.settings;
  settings.mode = HysteresisMode::connected;
  const auto counted = static_cast<double>(analyses::countRegion(executor, mask.volume, settings.within));
  model::ThresholdCurve curve{
      thresholdsToTry(executor, valuesWithin(executor, mask.volume.values, settings.within))};
  for (const double threshold : curve.thresholds) {
    executor.report("Trying thresholds", std::ssize(curve.objects), std::ssize(curve.thresholds));
    settings.low = settings.high = threshold;
    // Its own progress would hide that of the whole curve.
    const Segmentation found = hysteresis(executor.watched({}), mask.volume, settings);
    curve.fractions.push_back(static_cast<double>(found.foreground) / counted);
    curve.objects.push_back(
        static_cast<double>(labelComponents(executor, found.masks.foreground, settings.connectivity).count));
  }
  return curve;
}

}  // namespace warplens::engine
