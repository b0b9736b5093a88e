#include <numeric>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/engine/queries/handlers.hpp"
#include "base/format.hpp"
#include "compute/phases/otsu.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::engine {
namespace {

model::Contrast chooseContrast(const Executor& executor, const Array& voxels) {
  constexpr double outliers = 0.0005;
  const Summary summary = summarize(executor, voxels);
  if (summary.finite == 0) return {};
  const Interval central = centralRange(histogram(executor, voxels, {}), outliers);
  // The bins of whole numbers reach past the extremes.
  const Interval within{std::max(central.low, summary.min), std::min(central.high, summary.max)};
  const ValueClasses classes = otsuClasses(executor, voxels, 2);
  return {within.width() > 0 ? within : central,
          classes.thresholds.empty() ? -infinity
                                     : std::midpoint(classes.means.front(), classes.thresholds.front())};
}

void profileVolume(const Executor& executor, const Array& voxels, model::Profile& profile) {
  const Summary summary = summarize(executor, voxels);
  profile.contrast = chooseContrast(executor, voxels);
  if (summary.finite == 0) {
    profile.emptiness = "No voxel has a finite value";
  } else if (summary.min == summary.max && summary.infinite == 0) {
    profile.emptiness = "Every voxel with a value is " + formatNumber(summary.min);
  }
}

/// Puts the first of those columns in place of the ones that were suggested from the values alone.
void feature(const std::vector<std::string>& columns, model::Profile& profile) {
  profile.columnsByInterest = columns;
  for (auto& [id, parameters] : profile.suggestions) {
    for (const model::Field& field : model::findAnalysis(id).fields) {
      if (field.kind != model::FieldKind::column || parameters.value(field.id, model::Json()).empty())
        continue;
      if (field.count == 1) parameters[field.id] = columns.front();
      if (field.count == model::Field::anyCount) {
        parameters[field.id] =
            std::vector(columns.begin(), columns.begin() + std::min<Index>(2, std::ssize(columns)));
      }
    }
  }
}

/// Objects that come from a file, such as those of a batch, are known by their columns.
void featureAsObjects(const Table& table, model::Profile& profile) {
  const auto isThere = [&](const std::string& name) { return table.find(name) != nullptr; };
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    const model::Output* objects = analysis.objectTable();
    if (objects != nullptr && !objects->featured.empty() && std::ranges::all_of(objects->featured, isThere))
      feature(objects->featured, profile);
  }
}

}  // namespace

model::ProfileQuery::Answer answer(const QueryContext& context, const model::ProfileQuery& query) {
  const auto& [executor, snapshot, settings] = context;
  const analyses::Value& read = snapshot.result(query.data).result.output;
  const analyses::Value& data =
      std::holds_alternative<Table>(read) ? snapshot.table(query.data).base->result.output : read;
  model::Profile profile;
  executor.report("Looking at the data", 0, 1);
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    if (!analysis.isOfferedFor(analyses::kindOf(data))) continue;
    const auto suggest = analyses::analysisNamed(analysis.id).suggest;
    model::Json parameters = suggest != nullptr ? suggest(executor, data) : model::Json::object();
    // The rows of objects stand for their labels, so no step may change them.
    const bool movesObjects =
        snapshot.document().measurerOf(query.data) && (analysis.replacesInput || analysis.startsInPlace);
    const bool lacksChannels =
        !analysis.channelField.empty() && snapshot.result(query.data).info->channels.empty();
    if (!parameters.is_null() && !movesObjects && !lacksChannels)
      profile.suggestions[analysis.id] = std::move(parameters);
  }
  const auto* table = std::get_if<Table>(&data);
  if (table == nullptr) {
    profileVolume(executor, std::get<Volume>(data).values, profile);
    return profile;
  }
  profile.columnsByInterest = analyses::namesOf(analyses::columnsByInterest(executor, *table));
  if (const std::optional<model::NodeId> measurer = snapshot.document().measurerOf(query.data)) {
    feature(snapshot.document().at(*measurer).descriptor().objectTable()->featured, profile);
  } else {
    featureAsObjects(*table, profile);
  }
  if (profile.columnsByInterest.size() >= 2) {
    const auto [x, y] = analyses::axesAmong(profile.columnsByInterest);
    const Column* up = table->find(y);
    profile.axes = up != nullptr && holdsTimes(up->kind) ? model::PairData{y, x} : model::PairData{x, y};
  }
  return profile;
}

model::ContrastQuery::Answer answer(const QueryContext& context, const model::ContrastQuery& query) {
  return chooseContrast(context.executor, context.snapshot.volume(query.volume).values);
}

model::DetailsQuery::Answer answer(const QueryContext& context, const model::DetailsQuery& query) {
  const analyses::Result& result = context.snapshot.result(query.step).result;
  return {result.report, result.details ? result.details() : model::TextGrid(), result.detailConditions};
}

}  // namespace warplens::engine
