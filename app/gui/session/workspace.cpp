#include "app/gui/session/workspace.hpp"

#include "app/gui/jobs/saved_settings.hpp"
#include "app/gui/session/first_steps.hpp"
#include "app/model/chosen_objects.hpp"
#include "app/model/conditions.hpp"
#include "app/model/edits.hpp"
#include "app/model/wiring.hpp"

namespace warplens::gui {
namespace {

constexpr const char* activeStepKey = "step";

QString titleOf(const model::Node& step) {
  return QString::fromStdString(step.descriptor().title);
}

bool changesRowCount(const Session& session, NodeId step) {
  const model::TableInfo* before = session.tableReadBy(step);
  const model::TableInfo* after = session.table(session.document().dataOf(step));
  return session.document().at(step).isInPlace && before != nullptr && after != nullptr &&
         before->rows != after->rows;
}

bool hasSameForm(const model::Document& before, const model::Document& after, NodeId step) {
  const auto isSame = [&](NodeId id) { return after.hasSame(id, before); };
  return isSame(step) && std::ranges::all_of(after.feedersOf(step), isSame);
}

}  // namespace

Workspace::Workspace(model::BackendSettings settings, model::Remote remote)
    : jobs_(std::move(settings), std::move(remote)) {
  connect(&session_, &Session::editing, this, [this] {
    isAsRestored_ = false;
    setTrialStep({});
    std::erase_if(views_, [this](const auto& entry) {
      return !document().has(entry.first) && !session_.history().mentions(entry.first);
    });
  });
  connect(&session_, &Session::aboutToChange, this, &Workspace::letGo);
  connect(&session_, &Session::documentChanged, this, &Workspace::followDocument);
  connect(&session_, &Session::stateChanged, this, &Workspace::followState);
  connect(&session_, &Session::updated, this, &Workspace::statesChanged);
  connect(&loader_, &Loader::profiled, this, &Workspace::adopt);
  connect(&exporter_, &Exporter::failed, this, &Workspace::failed);
}

LiveTable* Workspace::selectable(NodeId data) const {
  std::optional<NodeId> objects = document().objectsOf(activeStep(data).value_or(data));
  if (!objects) objects = document().objectsOf(data);
  return table(objects && isOpen(*objects) ? *objects : data);
}

void Workspace::open(model::Node data, const std::optional<FirstStep>& first) {
  data.name = document().unusedName(data.name);
  NodeId id{};
  session_.edit(
      tr("Open %1").arg(QString::fromStdString(data.name)),
      [&](model::Document& document) { id = document.add(keepingChosenObjects(document, data)); },
      !data.inputs.empty());
  if (!first) return;
  firstSteps_[id] = *first;
  loader_.waitForAllColumns(id);
}

void Workspace::close(NodeId data) {
  if (const std::optional<NodeId> step = document().measurerOf(data)) {
    removeStep(*step);
    return;
  }
  session_.edit(
      tr("Close %1").arg(QString::fromStdString(document().at(data).name)),
      [data](model::Document& document) { removeNode(document, data); }, false);
}

NodeId Workspace::addStep(NodeId data, const std::string& analysis, const Json& changes) {
  NodeId step{};
  session_.edit(tr("Add %1").arg(titleOf({.analysis = analysis})), [&](model::Document& document) {
    step = addSuggestedStep(document, *this, data, analysis, changes);
  });
  return step;
}

void Workspace::removeStep(NodeId step) {
  const NodeId data = document().dataOf(step);
  const bool wasActive = activeStep(data) == step;
  session_.edit(tr("Remove %1").arg(titleOf(document().at(step))),
                [step](model::Document& document) { removeNode(document, step); });
  if (wasActive) activate(data);
}

void Workspace::activate(NodeId id) {
  current_ = document().dataOf(id);
  if (id != current_) {
    open_.at(current_).activeStep = id;
    open_.at(current_).channel.reset();
  }
  emit activated(current_);
}

NodeId Workspace::focus(NodeId data) const {
  const NodeId id = open_.at(data).channel.value_or(activeStep(data).value_or(data));
  return table(data) == nullptr && document().shows(id) ? id : data;
}

std::optional<NodeId> Workspace::findStep(NodeId data, const std::string& analysis) const {
  std::optional<NodeId> found;
  for (const NodeId step : open_.at(data).steps) {
    if (document().at(step).analysis != analysis ||
        (table(data) == nullptr && !isAtFocus(document(), step, focus(data))))
      continue;
    if (!found || step == activeStep(data)) found = step;
  }
  return found;
}

NodeId Workspace::chooseAnalysis(NodeId data, const std::string& analysis, const Json& changes) {
  if (trial_ && document().shows(*trial_) && document().dataOf(*trial_) == data &&
      document().at(*trial_).analysis != analysis)
    removeStep(NodeId{*trial_});
  const std::optional<NodeId> existing = findStep(data, analysis);
  const NodeId step = existing ? *existing : addStep(data, analysis, changes);
  const model::Descriptor& added = document().at(step).descriptor();
  // On a volume, most steps do their work with no setting changed.
  const bool isOnlyLookedAt =
      table(data) != nullptr || (added.hasButton && !added.isLive && added.objectTable() == nullptr);
  if (!existing && !added.isChart() && isOnlyLookedAt) setTrialStep(step);
  if (step != activeStep(data)) activate(step);
  return step;
}

void Workspace::setTrialStep(std::optional<NodeId> step) {
  if (std::exchange(trial_, step) != step) emit trialChanged();
}

model::Project Workspace::project() {
  emit viewsWanted();
  return {document(), exporter_.exports(), views_, current_, jobs_.engine().remote()};
}

void Workspace::setProject(model::Project project) {
  const bool isInUse = project.remote.host == jobs_.engine().host() && project.remote.launcher.empty();
  if (!project.remote.isElsewhere()) project.remote.shards = savedShards({});
  if (!isInUse) jobs_.engine().setRemote(project.remote);
  if (!isInUse && !project.remote.isElsewhere()) jobs_.engine().openLink();
  session_.reset(project.document);
  firstSteps_.clear();
  background_.clear();
  trial_.reset();
  exporter_.setExports(std::move(project.exports));
  views_ = std::move(project.views);
  awaited_ = project.current;
}

void Workspace::keepViews(NodeId data, Json views) {
  if (const std::optional<NodeId> step = activeStep(data)) views[activeStepKey] = *step;
  views_[data] = std::move(views);
}

void Workspace::adopt(NodeId data, const model::Profile& profile) {
  if (isOpen(data)) {
    open_.at(data).profile = profile;
    if (document().at(data).inputs.empty()) emit dataReread(data);
    return;
  }
  // The tab of objects shows their volume too, so it waits for that one's.
  if (const std::optional<NodeId> step = document().measurerOf(data);
      step && !isOpen(document().dataOf(*step))) {
    awaitingVolume_[data] = profile;
    return;
  }
  OpenData& opened = open_[data] = {.profile = profile, .key = state(data).result->key};
  if (session_.table(data) != nullptr) {
    opened.table = std::make_unique<LiveTable>(session_, jobs_, data);
    keepProfileCurrent(data);
  }
  followVolume(data);
  emit dataOpened(data);
  if (document().at(data).wasOpened) {
    bringBack(data);
  } else {
    // Making a tab, filling it and showing it each take a few frames, so each has a turn of the event loop.
    jobs_.inNextTurn(this, [this, data] { bringUp(data); });
  }
  for (const NodeId step : document().stepsOf(data)) {
    if (const auto objects = awaitingVolume_.extract(document().objectsOf(step).value_or(step)))
      adopt(objects.key(), objects.mapped());
  }
}

void Workspace::keepProfileCurrent(NodeId data) {
  OpenData& opened = open_.at(data);
  opened.profiling = std::make_unique<Channel>(jobs_);
  const auto ownKey = [table = opened.table.get()] { return table->info().columns.front().key; };
  auto follow = [data, &opened, ownKey, known = ownKey()]() mutable {
    if (std::exchange(known, ownKey()) == ownKey()) return;
    opened.profiling->ask(tr("Looking at the columns"), model::ProfileQuery{data},
                          [&opened](model::Profile profile) { opened.profile = std::move(profile); });
  };
  connect(opened.table.get(), &LiveTable::columnsChanged, opened.profiling.get(), follow);
}

void Workspace::bringUp(NodeId data) {
  if (!isOpen(data) || document().at(data).wasOpened) return;
  const auto first = firstSteps_.extract(data);
  const NodeId shown = addFirstSteps(*this, data, first ? std::optional(first.mapped()) : std::nullopt);
  open_.at(data).activeStep = shown;
  if (document().measurerOf(data) || background_.erase(data) > 0) return;
  jobs_.inNextTurn(this, [this, data, shown] {
    if (isOpen(data) && document().shows(shown)) activate(shown);
  });
}

void Workspace::bringBack(NodeId data) {
  const Json views = views_.contains(data) && views_.at(data).is_object() ? views_.at(data) : Json::object();
  const std::vector<NodeId> steps = document().stepsOf(data);
  OpenData& opened = open_.at(data);
  for (const NodeId step : steps) {
    opened.steps.insert(step);
    emit stepAdded(step);
    if (!opened.activeStep || views.value(activeStepKey, Json()) == Json(step)) opened.activeStep = step;
  }
  emit viewsRestored(data, views);
  for (const NodeId step : steps) followState(step, state(step).result != nullptr);
  emit statesChanged();
  if (data == awaited_ || !isOpen(current_)) activate(data);
  if (data == awaited_) awaited_ = {};
}

void Workspace::letGo(const model::Document& next) {
  std::erase_if(awaitingVolume_, [&](const auto& entry) { return !next.shows(entry.first); });
  // The newest goes first, so that objects go before their volume.
  std::vector<NodeId> closed;
  std::ranges::copy_if(open_ | std::views::keys | std::views::reverse, std::back_inserter(closed),
                       [&](NodeId data) { return !next.shows(data); });
  std::ranges::stable_partition(closed,
                                [this](NodeId data) { return document().measurerOf(data).has_value(); });
  if (!closed.empty()) emit viewsWanted();
  for (const NodeId data : closed) {
    emit dataClosing(data);
    open_.erase(data);
    if (current_ == data) current_ = {};
  }

  for (auto& [data, opened] : open_) {
    std::vector<NodeId> removed;
    std::ranges::copy_if(opened.steps, std::back_inserter(removed),
                         [&](NodeId step) { return !next.shows(step); });
    for (const NodeId step : removed) {
      emit stepRemoving(step);
      opened.steps.erase(step);
    }
    if (std::ranges::count(removed, opened.activeStep) > 0)
      opened.activeStep = opened.steps.empty() ? std::nullopt : std::optional(*opened.steps.rbegin());
    needsActivation_ = needsActivation_ || (data == current_ && !removed.empty());
  }
}

void Workspace::followDocument(const model::Document& before, bool isRestored) {
  isAsRestored_ = isAsRestored_ || isRestored;
  for (const NodeId data : document().allData()) {
    if (isOpen(data)) followSteps(data, before, isRestored);
    if (isRestored && !before.shows(data) && !document().measurerOf(data)) awaited_ = data;
  }
  if (std::exchange(needsActivation_, false) && isOpen(current_)) activate(current_);
}

void Workspace::followSteps(NodeId data, const model::Document& before, bool isRestored) {
  OpenData& opened = open_.at(data);
  std::vector<NodeId> changed;
  for (const NodeId step : document().stepsOf(data)) {
    if (opened.steps.insert(step).second) {
      emit stepAdded(step);
      followState(step, state(step).result != nullptr);
    } else if (hasSameForm(before, document(), step)) {
      continue;
    }
    changed.push_back(step);
  }
  for (const NodeId step : changed) emit parametersChanged(step);
  followVolume(data);
  if (!isRestored) return;

  // This lets the user see what was undone.
  const bool isReselected = before.at(data).selection != document().at(data).selection;
  const std::optional<NodeId> active = opened.activeStep;
  if (!changed.empty() && !isReselected)
    activate(active && std::ranges::count(changed, *active) > 0 ? *active : changed.back());
  if (isReselected && (!isOpen(current_) || selectable(current_) != opened.table.get())) activate(data);
}

void Workspace::followState(NodeId id, bool hasNewResult) {
  if (!document().shows(id) || !isOpen(document().dataOf(id))) return;
  const NodeId data = document().dataOf(id);
  if (hasNewResult) followVolume(data);
  if (id == data && hasNewResult) followRows(data);
  if (!open_.at(data).steps.contains(id)) return;
  // A step that has removed rows has done more than be looked at.
  if (id == trial_ && changesRowCount(session_, id)) setTrialStep({});
  if (hasNewResult) emit resultChanged(id);
  emit statusChanged(id);
}

void Workspace::followRows(NodeId data) {
  const model::Key key = state(data).result->key;
  if (std::exchange(open_.at(data).key, key) == key || isAsRestored_ || !document().measurerOf(data)) return;
  // A label stands for another object now.
  if (expression::namesIn(document().at(data).selection).contains(model::labelColumn)) {
    session_.adjust([data](model::Document& document) {
      document.change(data, [](model::Node& node) { node.selection.clear(); });
    });
  }
}

void Workspace::followVolume(NodeId data) {
  if (table(data) != nullptr) return;
  NodeId version = document().currentVersionOf(data);
  while (!state(version).result) version = document().at(version).data().node;
  const std::optional<model::VolumeInfo>& info = state(version).result->volume;
  ShownVolume& shown = open_.at(data).volume;
  if (!info || (shown.node == version && shown.info.key == info->key)) return;
  if (std::exchange(shown, {version, *info}).node != NodeId{}) emit volumeChanged(data);
}

}  // namespace warplens::gui
