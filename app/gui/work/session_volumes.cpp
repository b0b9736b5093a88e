// The part of the session that hands the results of a volume's steps on: to its other steps, and to its
// objects.
#include <QScopedValueRollback>

#include "app/gui/work/session.hpp"
#include "app/project/catalogue.hpp"

namespace warplens::gui {

std::optional<SourceId> Session::volumeOf(SourceId objects) const {
  const std::optional<StepId> step = document_.at(objects).measuredBy;
  return step ? std::optional(document_.at(*step).source) : std::nullopt;
}

std::optional<SourceId> Session::objectsOf(SourceId volume) const {
  const auto found =
      std::ranges::find_if(sources_, [&](const auto& entry) { return volumeOf(entry.first) == volume; });
  return found != sources_.end() ? std::optional(found->first) : std::nullopt;
}

bool Session::awaitsObjects(SourceId objects) const {
  const std::optional<StepId> step = document_.at(objects).measuredBy;
  return step && (state(*step).status == StepState::Status::computing ||
                  sources_.at(document_.at(*step).source).surveying->isBusy());
}

void Session::passOn(const project::Step& step, const std::shared_ptr<const project::Result>& result) {
  if (project::findAnalysis(step.analysis).makes == project::Analysis::Makes::newVoxels) {
    setPrepared(step.source, std::get<Volume>(result->output));
    catchUp(step.source, true);
  }
  if (std::holds_alternative<project::ObjectPicture>(result->picture)) {
    sources_.at(step.source)
        .surveying->request(
            tr("Looking at the objects"),
            [result](const Executor& executor) { return surveyObjects(executor, *result); },
            std::bind_front(&Session::takeObjects, this, step.id));
  }
}

void Session::setPrepared(SourceId id, const Volume& volume) {
  sources_.at(id).prepared = volume;
  emit preparedChanged(id);
}

void Session::takeObjects(StepId step, OpenSource opened) {
  const SourceId volume = document_.at(step).source;
  const QScopedValueRollback notTheUsers(automatic_, true);
  const std::optional<SourceId> existing = document_.objectsMeasuredBy(step);
  if (!existing) {
    const std::string name = document_.unusedName(document_.at(volume).stem() + " objects");
    const SourceId id = document_.add({.name = name, .measuredBy = step}).id;
    adopt(id, std::move(opened));
    sources_.at(id).activeStep = addStep(id, "histogram");
    settleFirstSteps(id);
    return;
  }
  if (!isOpen(*existing)) {
    adopt(*existing, std::move(opened));
    return;
  }
  LiveSource& live = sources_.at(*existing);
  // A label stands for another object now.
  if (!asRestored_ && expression::namesIn(live.table->condition()).contains("label")) live.table->select({});

  for (const StepId one : document_.stepsOf(*existing)) steps_.at(one)->hold();
  live.table->hold(live.table->intended());
  live.table->dropFlags();
  live.opened = std::move(opened);
  live.table->replaceRows(std::get<Table>(live.opened.data()));
  for (const StepId one : document_.stepsOf(*existing)) steps_.at(one)->discard();
  resume(*existing);
}

}  // namespace warplens::gui
