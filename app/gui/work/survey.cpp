#include "app/gui/work/survey.hpp"

#include <numeric>

#include "app/project/catalogue.hpp"
#include "app/project/columns.hpp"
#include "base/format.hpp"
#include "compute/phases/otsu.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::gui {
namespace {

Interval chooseContrast(const Executor& executor, const Array& voxels) {
  constexpr double outliers = 0.0005;
  const Interval central = centralRange(histogram(executor, voxels, {}), outliers);
  const Summary summary = summarize(executor, voxels);
  // The bins of whole numbers reach past the extremes.
  const Interval within{std::max(central.low, summary.min), std::min(central.high, summary.max)};
  return within.width() > 0 ? within : central;
}

}  // namespace

OpenSource survey(const Executor& executor, std::shared_ptr<const io::Contents> contents) {
  OpenSource source{.contents = std::move(contents)};
  executor.report("Looking at the data", 0, 1);
  for (const project::Analysis& analysis : project::catalogue()) {
    if (!analysis.offeredFor(kindOf(source.data()))) continue;
    project::Json& parameters = source.suggestions[analysis.id];
    for (const project::Field& field : analysis.fields) parameters[field.id] = field.fallback;
    if (analysis.suggest != nullptr) parameters.update(analysis.suggest(executor, source.data()));
  }
  if (const auto* table = std::get_if<Table>(&source.data())) {
    source.columnsByInterest = project::namesOf(project::columnsByInterest(executor, *table));
    return source;
  }
  const Array& voxels = std::get<Volume>(source.data()).values;
  const Summary summary = summarize(executor, voxels);
  if (summary.finite == 0) {
    source.emptiness = "No voxel has a finite value";
    return source;
  }
  source.contrast = chooseContrast(executor, voxels);
  const ValueClasses classes = otsuClasses(executor, voxels, 2);
  source.ground = classes.thresholds.empty()
                      ? -infinity
                      : std::midpoint(classes.means.front(), classes.thresholds.front());
  if (summary.min == summary.max && summary.infinite == 0)
    source.emptiness = "Every voxel with a value is " + formatNumber(summary.min);
  return source;
}

OpenSource surveyObjects(const Executor& executor, const project::Result& measured) {
  OpenSource source = survey(executor, std::make_shared<const io::Contents>(measured.output));
  source.objects = std::get<project::ObjectPicture>(measured.picture);
  // Size and brightness tell objects apart; most other columns repeat them, or say where an object is.
  source.columnsByInterest = {"diameter", "mean",       "volume",     "max",
                              "min",      "centroid_x", "centroid_y", "centroid_z"};
  for (const char* analysis : {"kmeans", "pca"})
    source.suggestions.at(analysis)["columns"] = {"diameter", "mean"};
  source.suggestions.at("histogram")["column"] = "diameter";
  return source;
}

}  // namespace warplens::gui
