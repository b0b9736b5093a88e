// The part of the session that takes on another document: for undo, for a project, and when the GPU is lost.
#include <QScopedValueRollback>
#include <ranges>

#include "app/gui/work/session.hpp"
#include "app/project/catalogue.hpp"
#include "app/project/step_inputs.hpp"

namespace warplens::gui {
namespace {

constexpr const char* activeStepKey = "step";

template <class Map>
auto keysOf(const Map& map) {
  const auto keys = map | std::views::keys;
  return std::vector(keys.begin(), keys.end());
}

}  // namespace

project::Document Session::snapshot() const {
  project::Document document = document_;
  for (const auto& [id, live] : sources_) {
    if (!live.table) continue;
    const std::string& condition = live.table->intended();
    document.setSelection(id, condition.find_first_not_of(' ') == std::string::npos ? "" : condition);
  }
  return document;
}

void Session::beginEdit(const QString& title, bool isWork) {
  if (automatic_) return;
  asRestored_ = false;
  history_.record(snapshot(), title.toStdString());
  std::erase_if(views_, [this](const auto& entry) {
    return !document_.has(entry.first) && !history_.mentions(entry.first);
  });
  emit editing(isWork);
}

void Session::amend(const std::function<void(project::Document&)>& change) {
  change(document_);
  history_.amend(change);
}

void Session::undo() {
  if (const std::optional<project::Document> target = history_.undo(snapshot())) restore(*target);
}

void Session::redo() {
  if (const std::optional<project::Document> target = history_.redo(snapshot())) restore(*target);
}

project::Project Session::project() {
  emit viewsWanted();
  return {snapshot(), exports(), views_, current_};
}

void Session::keepViews(SourceId id, Json views) {
  if (const std::optional<StepId> step = activeStep(id)) views[activeStepKey] = *step;
  views_[id] = std::move(views);
}

void Session::setProject(project::Project project) {
  restore({});
  document_ = {};
  history_ = {};
  exports_ = std::move(project.exports);
  views_ = std::move(project.views);
  restart(project.document, project.current);
}

void Session::restart(const project::Document& target, SourceId shown) {
  restore({});
  // Ids mean other things in another project, and a lost GPU has taken its data with it.
  evaluator_ = std::make_shared<project::Evaluator>();
  restore(target);
  awaited_ = shown;
}

void Session::restore(const project::Document& target) {
  const QScopedValueRollback notTheUsers(automatic_, true);
  asRestored_ = true;
  removeAllBut(target);
  const project::Document before = std::exchange(document_, target);
  document_.reserveIdsOf(before);
  // First, since any view may look at any step once signals are sent.
  for (const auto& [id, step] : target.steps()) {
    if (!isOpen(step.source)) continue;
    if (!before.has(id)) makeLive(id);
    if (before.has(id) && before.at(id) != step) steps_.at(id)->hold();
  }
  for (const auto& [id, source] : target.sources()) {
    if (isOpen(id)) restoreSteps(id, before);
    if (before.has(id) || source.measuredBy) continue;
    load(id, {});
    awaited_ = id;
  }
  emit documentReplaced();
}

void Session::removeAllBut(const project::Document& target) {
  // The newest first, so that objects go before their volume.
  const std::vector<SourceId> sources = keysOf(document_.sources());
  for (const SourceId id : sources | std::views::reverse) {
    if (!target.has(id)) drop(id);
  }
  for (const StepId id : keysOf(steps_)) {
    if (!target.has(id)) removeStep(id);
  }
}

void Session::restoreSteps(SourceId id, const project::Document& before) {
  std::vector<StepId> changed = document_.stepsOf(id);
  std::erase_if(changed,
                [&](StepId step) { return before.has(step) && before.at(step) == document_.at(step); });
  for (const StepId step : changed) {
    if (!before.has(step)) emit stepAdded(step);
  }
  for (const StepId step : changed) emit parametersChanged(step);

  const std::string& condition = document_.at(id).selection;
  const bool reselects =
      table(id) != nullptr && (table(id)->condition() != condition || table(id)->applied() != condition);
  if (reselects) table(id)->hold(condition);
  resume(id);
  // So that the user sees what was undone. A step that only follows the selection is not that.
  const std::optional<StepId> active = activeStep(id);
  if (!changed.empty() && !reselects)
    activate(active && std::ranges::count(changed, *active) > 0 ? *active : changed.front());
  if (reselects && current_ != id && current_ != volumeOf(id)) activate(id);
}

void Session::bringBack(SourceId id) {
  const QScopedValueRollback notTheUsers(automatic_, true);
  const Json views = views_.contains(id) && views_.at(id).is_object() ? views_.at(id) : Json::object();
  for (const StepId step : document_.stepsOf(id)) {
    emit stepAdded(step);
    if (!activeStep(id) || views.value(activeStepKey, Json()) == Json(step))
      sources_.at(id).activeStep = step;
  }
  if (table(id) != nullptr) table(id)->hold(document_.at(id).selection);
  emit viewsRestored(id, views);
  resume(id);
  if (id == awaited_ || !isOpen(current_)) activate(id);
  if (id == awaited_) awaited_ = {};
}

void Session::resume(SourceId id) {
  LiveTable* live = table(id);
  const std::vector<StepId> steps = document_.stepsOf(id);
  const auto feedsOthers = [&](StepId step) {
    return live != nullptr ? project::addsColumns(document_.at(step))
                           : document_.at(step).analysis == "prepare";
  };
  const auto hasInputs = [&](StepId step) {
    return live != nullptr ? live->working().hasAll(project::columnsNamedBy(document_.at(step)))
                           : feedsOthers(step);
  };
  const auto moreIsComing = [&] {
    return std::ranges::any_of(
        steps, [&](StepId step) { return feedsOthers(step) && steps_.at(step)->isRunning(); });
  };
  for (const StepId step : steps) {
    if (steps_.at(step)->isHeld() && hasInputs(step)) recompute(step);
  }
  for (const StepId step : steps) {
    if (steps_.at(step)->isHeld() && !moreIsComing()) recompute(step);
  }
  if (live != nullptr && live->isHeld() &&
      (!moreIsComing() || live->working().hasAll(expression::namesIn(live->condition()))))
    live->release();
}

}  // namespace warplens::gui
