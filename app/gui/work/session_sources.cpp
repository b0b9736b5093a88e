// The part of the session that opens and closes sources.
#include <QScopedValueRollback>

#include "app/gui/work/session.hpp"
#include "app/project/catalogue.hpp"
#include "app/project/pipeline.hpp"

namespace warplens::gui {
namespace {

/// A project's file may have been replaced by one of another kind.
void requireFittingSteps(const project::Document& document, SourceId id, DataKind kind) {
  for (const StepId step : document.stepsOf(id)) {
    const project::Analysis& analysis = project::findAnalysis(document.at(step).analysis);
    if (!analysis.offeredFor(kind)) {
      throw Error(std::format("{}: it is a {}, which {} cannot take", document.at(id).name, nameOf(kind),
                              analysis.title));
    }
  }
}

}  // namespace

// Loads and saves never replace one another, so each has a channel of its own.
Channel* Session::oneOffChannel() {
  auto* channel = new Channel(jobs_, Lane::lengthy, Channel::Outdated::finishes, this);
  connect(&jobs_, &Jobs::activityChanged, channel, [channel] {
    if (!channel->isBusy()) channel->deleteLater();
  });
  return channel;
}

void Session::open(project::Source source, const std::optional<FirstStep>& first) {
  source.name = document_.unusedName(source.name);
  beginEdit(tr("Open %1").arg(QString::fromStdString(source.name)), source.origin.has_value());
  load(document_.add(source).id, first);
}

std::vector<SourceId> Session::strandedSources() const {
  std::vector<SourceId> stranded;
  for (const auto& [id, source] : document_.sources()) {
    if (!source.measuredBy && !isOpen(id) && !loading_.contains(id)) stranded.push_back(id);
  }
  return stranded;
}

void Session::reload(const std::map<SourceId, std::filesystem::path>& moved) {
  if (!moved.empty()) emit editing(true);
  amend([&](project::Document& document) {
    document.changeSources([&](project::Source& source) {
      if (moved.contains(source.id)) source.path = moved.at(source.id);
    });
  });
  for (const SourceId id : strandedSources()) load(id, {});
}

void Session::load(SourceId id, const std::optional<FirstStep>& first) {
  Channel* channel = loading_[id] = oneOffChannel();
  connect(channel, &Channel::cancelled, this, [this, id] { abandonLoad(id, {}); });
  connect(channel, &Channel::failed, this, [this, id](const Failure& failure) { abandonLoad(id, failure); });
  channel->request(
      tr("Opening %1").arg(QString::fromStdString(document_.at(id).name)),
      [id, evaluator = evaluator_, document = document_.lineageOf(id)](const Executor& executor) {
        const auto contents = project::Pipeline(executor, *evaluator, document).contents(id);
        requireFittingSteps(document, id, kindOf(contents->data));
        return survey(executor, contents);
      },
      [this, id, first](OpenSource opened) {
        loading_.erase(id);
        amend([&](project::Document& document) {
          if (!document.has(id)) return;
          project::Source source = document.at(id);
          source.fingerprint = opened.contents->fingerprint;
          document.put(source);
        });
        adopt(id, std::move(opened));
        if (!document_.at(id).wasOpened) jobs_.inNextTurn([this, id, first] { bringUp(id, first); });
      });
}

// One that has had steps stays in the document, or a save would lose them.
void Session::abandonLoad(SourceId id, const std::optional<Failure>& failure) {
  loading_.erase(id);
  const project::Source source = document_.at(id);
  if (!source.wasOpened) amend([id](project::Document& document) { document.remove(id); });
  if (source.wasOpened) {
    emit sourceStranded(
        id, failure ? failure->message : tr("%1: it was cancelled").arg(QString::fromStdString(source.name)));
  } else if (failure) {
    emit openFailed(source, *failure);
  }
  emit documentReplaced();
}

// Making a tab, filling it and showing it each take a few frames, so each has a turn of the event loop.
void Session::bringUp(SourceId id, const std::optional<FirstStep>& first) {
  if (!isOpen(id) || document_.at(id).wasOpened) return;
  const QScopedValueRollback notTheUsers(automatic_, true);
  const StepId shown = addFirstSteps(id, first);
  settleFirstSteps(id);
  jobs_.inNextTurn([this, shown] {
    if (steps_.contains(shown)) activate(shown);
  });
}

void Session::settleFirstSteps(SourceId id) {
  const project::Document opened = document_.lineageOf(id);
  const std::optional<StepId> measuring = opened.at(id).measuredBy;
  amend([&](project::Document& document) {
    // A table of objects belongs with the step that measures them.
    if (measuring ? !document.has(*measuring) : !document.has(id)) return;
    project::Source source = opened.at(id);
    source.wasOpened = true;
    document.put(source);
    for (const StepId step : opened.stepsOf(id)) document.put(opened.at(step));
  });
}

void Session::adopt(SourceId id, OpenSource opened) {
  LiveSource& live = sources_[id] = {.opened = std::move(opened)};
  if (const auto* rows = std::get_if<Table>(&live.opened.data())) {
    live.table = std::make_unique<LiveTable>(jobs_, *rows);
    watchTable(id);
  } else {
    live.prepared = std::get<Volume>(live.opened.data());
    live.surveying = std::make_unique<Channel>(jobs_, Lane::lengthy, Channel::Outdated::finishesIfQuick);
    connect(live.surveying.get(), &Channel::failed, this, &Session::failed);
    // It is quick, and the table must not stay that of other objects.
    connect(live.surveying.get(), &Channel::cancelled, this, [this, id] {
      if (const std::optional<StepId> step = findStep(id, "components"))
        passOn(document_.at(*step), state(*step).result);
    });
  }
  for (const StepId step : document_.stepsOf(id)) makeLive(step);
  emit sourceOpened(id);
  if (document_.at(id).wasOpened) bringBack(id);
}

void Session::watchTable(SourceId id) {
  connect(table(id), &LiveTable::selecting, this, [this] { beginEdit(tr("Selection")); });
  connect(table(id), &LiveTable::selectionChanged, this, [this, id] {
    document_.setSelection(id, table(id)->applied());
    catchUp(id, true);
  });
  connect(table(id), &LiveTable::columnsRenamed, this, std::bind_front(&Session::rename, this, id));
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
  beginEdit(tr("Close %1").arg(QString::fromStdString(document_.at(id).name)), false);
  if (const std::optional<SourceId> objects = objectsOf(id)) drop(*objects);
  drop(id);
}

void Session::drop(SourceId id) {
  if (const auto entry = loading_.extract(id)) entry.mapped()->invalidate();
  if (isOpen(id)) {
    emit viewsWanted();
    emit sourceClosing(id);
  }
  for (const StepId step : document_.stepsOf(id)) steps_.erase(step);
  sources_.erase(id);
  if (current_ == id) current_ = {};
  document_.remove(id);
  evaluator_->release(id);
  oneOffChannel()->submit(tr("Freeing memory"), [](const Executor& executor, const Job::Offer& /*offer*/) {
    if (executor.onGpu()) cuda::trimPool();
    cuda::trimSpilled();
    return [] {};
  });
}

}  // namespace warplens::gui
