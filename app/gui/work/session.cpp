#include "app/gui/work/session.hpp"

#include "app/project/catalogue.hpp"
#include "app/project/run_step.hpp"

namespace warplens::gui {
namespace {

using project::Analysis;

constexpr const char* saveChannelName = "save";

const Analysis& analysisOf(const project::Step& step) {
  return project::findAnalysis(step.analysis);
}

}  // namespace

Session::Session(std::string backend) : jobs_(std::move(backend)) {}

// Loads and saves never replace one another, so each has a channel of its own.
Channel* Session::oneOffChannel() {
  auto* channel = new Channel(jobs_, Lane::lengthy, Channel::Outdated::finishes, this);
  connect(&jobs_, &Jobs::activityChanged, channel, [channel] {
    if (!channel->isBusy()) channel->deleteLater();
  });
  return channel;
}

void Session::open(project::Source source, const std::optional<FirstStep>& first) {
  load(std::move(source), std::bind_front(&project::Evaluator::load, &evaluator_), first);
}

void Session::openMade(const std::string& name, const std::function<Dataset(const Executor&)>& make) {
  const auto loader = [this, make](const Executor& executor, const project::Source& source) {
    return evaluator_.keep(executor, source.id, {make(executor)});
  };
  load({.name = name}, loader, {});
}

void Session::load(project::Source source, const Loader& loader, const std::optional<FirstStep>& first) {
  source.name = document_.unusedName(source.name);
  source = document_.add(source);
  const auto discard = [this, id = source.id] {
    document_.remove(id);
    evaluator_.forget(id);
  };
  Channel* channel = oneOffChannel();
  connect(channel, &Channel::cancelled, this, discard);
  connect(channel, &Channel::failed, this, [this, source, discard](const Failure& failure) {
    discard();
    emit openFailed(source, failure);
  });
  channel->request(
      tr("Opening %1").arg(QString::fromStdString(source.name)),
      [loader, source](const Executor& executor) { return survey(executor, loader(executor, source)); },
      [this, id = source.id, first](OpenSource opened) {
        adopt(id, std::move(opened));
        jobs_.inNextTurn([this, id, first] { bringUp(id, first); });
      });
}

// Making a tab, filling it and showing it each take a few frames, so each has a turn of the event loop.
void Session::bringUp(SourceId id, const std::optional<FirstStep>& first) {
  if (!sources_.contains(id)) return;
  jobs_.inNextTurn([this, step = addFirstSteps(id, first)] {
    if (steps_.contains(step)) activate(step);
  });
}

void Session::adopt(SourceId id, OpenSource opened) {
  LiveSource& live = sources_[id] = {.opened = std::move(opened)};
  if (const auto* rows = std::get_if<Table>(&live.opened.data())) {
    live.table = std::make_unique<LiveTable>(jobs_, *rows);
    connect(live.table.get(), &LiveTable::selectionChanged, this, [this, id] {
      document_.setSelection(id, table(id)->applied());
      catchUp(id, true);
    });
    connect(live.table.get(), &LiveTable::columnsRenamed, this, std::bind_front(&Session::rename, this, id));
  } else {
    live.prepared = std::get<Volume>(live.opened.data());
    live.surveying = std::make_unique<Channel>(jobs_, Lane::lengthy, Channel::Outdated::finishesIfQuick);
    connect(live.surveying.get(), &Channel::failed, this, &Session::failed);
  }
  emit sourceOpened(id);
}

// So that opening shows something: two histograms of a table, or a volume's histogram and segmentation.
StepId Session::addFirstSteps(SourceId id, const std::optional<FirstStep>& first) {
  const OpenSource& opened = source(id);
  StepId shown = addStep(id, "histogram");
  if (opened.columnsByInterest.size() > 1)
    addStep(id, "histogram", {{"column", opened.columnsByInterest[1]}});
  const bool offered =
      first && first->analysis != "histogram" && opened.suggestions.contains(first->analysis);
  if (table(id) == nullptr && !(offered && first->analysis == "hysteresis"))
    shown = addStep(id, "hysteresis");
  return offered ? addStep(id, first->analysis, first->parameters) : shown;
}

void Session::close(SourceId id) {
  if (const std::optional<StepId> step = document_.at(id).measuredBy) {
    removeStep(*step);
    return;
  }
  if (const std::optional<SourceId> objects = objectsOf(id)) drop(*objects);
  drop(id);
}

void Session::drop(SourceId id) {
  emit sourceClosing(id);
  for (const StepId step : document_.stepsOf(id)) steps_.erase(step);
  sources_.erase(id);
  document_.remove(id);
  evaluator_.forget(id);
  oneOffChannel()->submit(tr("Freeing memory"), [](const Executor& executor, const Job::Offer& /*offer*/) {
    if (executor.onGpu()) cuda::trimPool();
    return [] {};
  });
}

StepId Session::addStep(SourceId id, const std::string& analysis, const Json& changes) {
  const std::optional<StepId> extended = findStep(id, project::findAnalysis(analysis).extends);
  Json parameters = extended ? document_.at(*extended).parameters : source(id).suggestions.at(analysis);
  parameters.update(changes);
  const project::Step& added = document_.add({.source = id, .analysis = analysis, .parameters = parameters});
  const StepId step = added.id;
  const LiveStep* live = (steps_[step] = std::make_unique<LiveStep>(jobs_, evaluator_, added)).get();
  connect(live, &LiveStep::statusChanged, this, [this, step] { emit statusChanged(step); });
  connect(live, &LiveStep::resultChanged, this, [this, step](bool isFinal) { takeResult(step, isFinal); });
  connect(live, &LiveStep::timed, this, [this, id](const QString& title, double milliseconds) {
    if (id == current_) emit stepTimed(title, milliseconds);
  });
  emit stepAdded(step);
  recompute(step);
  return step;
}

void Session::removeStep(StepId id) {
  const project::Step step = document_.at(id);
  if (step.analysis == "components") {
    sources_.at(step.source).surveying->invalidate();
    if (const std::optional<SourceId> objects = objectsOf(step.source)) drop(*objects);
    if (current_ == step.source) activate(current_);  // It has no selection to show any more.
  }
  emit stepRemoving(id);
  if (LiveTable* live = table(step.source)) live->setAdded(id, {});
  steps_.erase(id);
  document_.remove(id);
  evaluator_.forget(step);
  if (analysisOf(step).makes == Analysis::Makes::newVoxels)
    setPrepared(step.source, std::get<Volume>(source(step.source).data()));
  catchUp(step.source, true);

  if (std::optional<StepId>& active = sources_.at(step.source).activeStep; active == id) {
    const std::vector<StepId> others = document_.stepsOf(step.source);
    active = others.empty() ? std::nullopt : std::optional(others.back());
    activate(step.source);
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
  document_.setParameters(id, std::move(parameters));
  emit parametersChanged(id);
  return true;
}

void Session::limitToSelection(StepId id, bool limited) {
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
    if (follows && steps_.at(one)->isBehind(step, inputOf(one))) follow(one);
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
  if (!result->added.empty()) table(step.source)->setAdded(id, result->added);
  emit resultChanged(id);
  if (!result->added.empty()) catchUp(step.source, isFinal);
  if (table(step.source) == nullptr) passOn(step, result);
}

bool Session::isSaving() const {
  return std::ranges::any_of(findChildren<Channel*>(saveChannelName), &Channel::isBusy);
}

void Session::save(const std::filesystem::path& path, std::function<void(const Executor&)> write) {
  Channel* channel = oneOffChannel();
  channel->setObjectName(saveChannelName);
  connect(channel, &Channel::failed, this, &Session::failed);
  connect(channel, &Channel::cancelled, this,
          [this, path] { emit saveCancelled(QString::fromStdString(path)); });
  channel->submit(tr("Saving %1").arg(QString::fromStdString(path.filename())),
                  [this, path, write = std::move(write)](const Executor& executor,
                                                         const Job::Offer& /*offer*/) -> Delivery {
                    write(executor);
                    return [this, path] { emit saved(QString::fromStdString(path)); };
                  });
}

}  // namespace warplens::gui
