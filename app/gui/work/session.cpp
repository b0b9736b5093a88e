// The part of the session that keeps its steps computed.
#include "app/gui/work/session.hpp"

#include "app/project/catalogue.hpp"
#include "app/project/run_step.hpp"
#include "app/project/step_inputs.hpp"

namespace warplens::gui {
namespace {

using project::Analysis;

const Analysis& analysisOf(const project::Step& step) {
  return project::findAnalysis(step.analysis);
}

QString titleOf(const std::string& analysis) {
  return QString::fromStdString(project::findAnalysis(analysis).title);
}

}  // namespace

Session::Session(std::string backend) : jobs_(std::move(backend)) {
  connect(&jobs_, &Jobs::deviceLost, this, [this] { restart(snapshot(), current_); });
}

StepId Session::addStep(SourceId id, const std::string& analysis, const Json& changes) {
  beginEdit(tr("Add %1").arg(titleOf(analysis)));
  const std::optional<StepId> extended = findStep(id, project::findAnalysis(analysis).extends);
  Json parameters = extended ? document_.at(*extended).parameters : source(id).suggestions.at(analysis);
  parameters.update(changes);
  const StepId step = document_.add({.source = id, .analysis = analysis, .parameters = parameters}).id;
  makeLive(step);
  emit stepAdded(step);
  recompute(step);
  return step;
}

void Session::makeLive(StepId id) {
  const SourceId owner = document_.at(id).source;
  LiveStep* live = (steps_[id] = std::make_unique<LiveStep>(jobs_, evaluator_, document_.at(id))).get();
  live->hold();
  connect(live, &LiveStep::statusChanged, this, [this, id, owner] {
    emit statusChanged(id);
    resume(owner);
  });
  connect(live, &LiveStep::resultChanged, this, [this, id](bool isFinal) { takeResult(id, isFinal); });
  connect(live, &LiveStep::timed, this, [this, id] { emit stepTimed(id); });
}

void Session::removeStep(StepId id) {
  const project::Step step = document_.at(id);
  beginEdit(tr("Remove %1").arg(titleOf(step.analysis)));
  if (step.analysis == "components") {
    sources_.at(step.source).surveying->invalidate();
    if (const std::optional<SourceId> objects = objectsOf(step.source)) drop(*objects);
    if (current_ == step.source) activate(current_);  // It has no selection to show any more.
  }
  emit stepRemoving(id);
  if (LiveTable* live = table(step.source)) live->setAdded(id, {});
  steps_.erase(id);
  document_.remove(id);
  if (analysisOf(step).makes == Analysis::Makes::newVoxels)
    setPrepared(step.source, std::get<Volume>(source(step.source).data()));
  catchUp(step.source, true);
  resume(step.source);

  if (std::optional<StepId>& active = sources_.at(step.source).activeStep; active == id) {
    const std::vector<StepId> others = document_.stepsOf(step.source);
    active = others.empty() ? std::nullopt : std::optional(others.back());
    if (!automatic_ || current_ == step.source) activate(step.source);
  }
}

std::optional<StepId> Session::findStep(SourceId id, const std::string& analysis) const {
  std::optional<StepId> found;
  for (const StepId step : document_.stepsOf(id)) {
    if (document_.at(step).analysis == analysis && (!found || step == activeStep(id))) found = step;
  }
  return found;
}

StepId Session::chooseAnalysis(SourceId id, const std::string& analysis) {
  const std::optional<StepId> existing = findStep(id, analysis);
  const StepId step = existing ? *existing : addStep(id, analysis);
  if (step != activeStep(id)) activate(step);
  return step;
}

void Session::activate(StepId id) {
  const SourceId owner = document_.at(id).source;
  sources_.at(owner).activeStep = id;
  activate(owner);
}

void Session::setParameters(StepId id, const Json& changes) {
  if (!changeParameters(id, changes)) return;
  recompute(id);
  const project::Step& step = document_.at(id);
  for (const StepId other : document_.stepsOf(step.source)) {
    const Analysis& analysis = analysisOf(document_.at(other));
    if ((analysis.extends == step.analysis || analysis.id == analysisOf(step).extends) &&
        changeParameters(other, changes))
      follow(other);
  }
}

bool Session::changeParameters(StepId id, const Json& changes) {
  const project::Step& step = document_.at(id);
  Json parameters = step.parameters;
  for (const auto& [changed, value] : changes.items()) {
    if (value == step.parameters[changed]) continue;
    for (const project::Field& field : analysisOf(step).fields) {
      if (field.clearedBy == changed || field.clearedBy == project::Field::anyOther)
        parameters[field.id] = field.fallback;
    }
  }
  parameters.update(changes);
  if (parameters == step.parameters) return false;
  beginEdit(tr("Change %1").arg(titleOf(step.analysis)));
  document_.setParameters(id, std::move(parameters));
  emit parametersChanged(id);
  return true;
}

void Session::limitToSelection(StepId id, bool limited) {
  beginEdit(tr("Change %1").arg(titleOf(document_.at(id).analysis)));
  document_.limitToSelection(id, limited);
  emit parametersChanged(id);
  catchUp(document_.at(id).source, true);
}

Dataset Session::inputOf(StepId id) const {
  const SourceId owner = document_.at(id).source;
  if (table(owner) != nullptr) return table(owner)->working().inputOf(document_, id);
  return analysisOf(document_.at(id)).makes == Analysis::Makes::newVoxels ? source(owner).data()
                                                                          : prepared(owner);
}

void Session::recompute(StepId id) {
  const project::Step& step = document_.at(id);
  try {
    const LiveTable* live = table(step.source);
    if (volumeOf(step.source) && live->whole().rows() == 0) throw Error("no object was found");
    if (live != nullptr) live->working().refuseCircle(document_, id);
  } catch (const Error& error) {
    steps_.at(id)->refuse(step, inputOf(id), {error.what()});
    return;
  }
  steps_.at(id)->run(step, inputOf(id));
}

void Session::follow(StepId id) {
  const project::Step& step = document_.at(id);
  if (table(step.source) == nullptr && analysisOf(step).pace == Analysis::Pace::lengthy)
    steps_.at(id)->postpone();
  recompute(id);
}

void Session::catchUp(SourceId id, bool lengthyOnesToo) {
  for (const StepId one : document_.stepsOf(id)) {
    const project::Step& step = document_.at(one);
    const bool follows = lengthyOnesToo || analysisOf(step).pace == Analysis::Pace::live;
    if (follows && !steps_.at(one)->isHeld() && steps_.at(one)->isBehind(step, inputOf(one))) follow(one);
  }
}

void Session::rename(SourceId id, const expression::Renaming& renaming) {
  document_.setSelection(id, table(id)->applied());
  std::vector<StepId> changed;
  for (const StepId step : document_.stepsOf(id)) {
    Json parameters = project::renamedParameters(document_.at(step), renaming);
    if (parameters == document_.at(step).parameters) continue;
    document_.setParameters(step, std::move(parameters));
    changed.push_back(step);
  }
  for (const StepId step : changed) {
    emit parametersChanged(step);
    recompute(step);
  }
}

void Session::takeResult(StepId id, bool isFinal) {
  const project::Step step = document_.at(id);
  const std::shared_ptr<const project::Result> result = state(id).result;
  if (state(id).status == StepState::Status::ready && !result->settled.empty()) {
    Json parameters = step.parameters;
    parameters.update(result->settled);
    document_.setParameters(id, std::move(parameters));
    emit parametersChanged(id);
  }
  if (!result->added.empty())
    document_.setRenamedColumns(id, table(step.source)->setAdded(id, result->added, step.renamedColumns));
  emit resultChanged(id);
  if (!result->added.empty()) catchUp(step.source, isFinal);
  if (table(step.source) == nullptr) passOn(step, result);
}

}  // namespace warplens::gui
