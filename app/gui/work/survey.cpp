#include "app/gui/work/survey.hpp"

#include "app/project/catalogue.hpp"
#include "app/project/columns.hpp"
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
    parameters.update(analysis.suggest(executor, source.data()));
  }
  if (const auto* table = std::get_if<Table>(&source.data())) {
    source.columnsByInterest = project::namesOf(project::columnsByInterest(executor, *table));
  } else if (const Array& voxels = std::get<Volume>(source.data()).values;
             summarize(executor, voxels).finite > 0) {
    source.contrast = chooseContrast(executor, voxels);
  }
  return source;
}

}  // namespace warplens::gui
