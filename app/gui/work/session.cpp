#include "app/gui/work/session.hpp"

#include "app/io/files.hpp"
#include "app/project/catalogue.hpp"
#include "app/project/columns.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::gui {
namespace {

using Status = StepState::Status;

constexpr const char* saveChannelName = "save";

Interval chooseContrast(const Executor& executor, const Array& voxels) {
  constexpr double outliers = 0.0005;
  const Interval central = centralRange(histogram(executor, voxels, {}), outliers);
  const Summary summary = summarize(executor, voxels);
  // The bins of whole numbers reach past the extremes.
  const Interval within{std::max(central.low, summary.min), std::min(central.high, summary.max)};
  return within.width() > 0 ? within : central;
}

OpenSource survey(const Executor& executor, std::shared_ptr<const io::Contents> contents) {
  OpenSource source{.contents = std::move(contents)};
  executor.report("Looking at the data", 0, 1);
  for (const project::Analysis& analysis : project::catalogue()) {
    if (!analysis.offeredFor(kindOf(source.data()))) continue;
    source.suggestions[analysis.id] =
        project::validate(analysis.fields, analysis.suggest(executor, source.data()));
  }
  if (const auto* table = std::get_if<Table>(&source.data())) {
    source.columnsByInterest = project::namesOf(project::columnsByInterest(executor, *table));
  } else if (const Array& voxels = std::get<Volume>(source.data()).values;
             summarize(executor, voxels).finite > 0) {
    source.contrast = chooseContrast(executor, voxels);
  }
  return source;
}

}  // namespace

QString StepState::warning() const {
  if (status == Status::cancelled) return Session::tr("Cancelled: this is not the finished result.");
  return status == Status::failed ? Session::tr("Not updated: this is of earlier settings.") : QString();
}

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
      [this, source](const Executor& executor) {
        return survey(executor, evaluator_.load(executor, source));
      },
      [this, id = source.id, first](OpenSource opened) {
        sources_[id] = std::move(opened);
        emit sourceOpened(id);
        addFirstSteps(id, first);
      });
}

// So that opening shows something: two histograms of a table, or a volume's histogram and segmentation.
void Session::addFirstSteps(SourceId id, const std::optional<FirstStep>& first) {
  const OpenSource& opened = sources_.at(id);
  activate(addStep(id, "histogram", Json::object()));
  if (opened.columnsByInterest.size() > 1)
    addStep(id, "histogram", {{"column", opened.columnsByInterest[1]}});
  if (first && first->analysis != "histogram" && opened.suggestions.contains(first->analysis)) {
    activate(addStep(id, first->analysis, first->parameters));
  } else if (kindOf(opened.data()) == DataKind::volume) {
    chooseAnalysis(id, "hysteresis");
  }
}

void Session::close(SourceId id) {
  emit sourceClosing(id);
  std::erase_if(steps_, [&](const auto& entry) { return document_.at(entry.first).source == id; });
  sources_.erase(id);
  document_.remove(id);
  evaluator_.forget(id);
  oneOffChannel()->submit(tr("Freeing memory"), [](const Executor& executor, const Job::Offer& /*offer*/) {
    if (executor.onGpu()) cuda::trimPool();
    return [] {};
  });
}

StepId Session::addStep(SourceId id, const std::string& analysis, const Json& changes) {
  Json parameters = sources_.at(id).suggestions.at(analysis);
  parameters.update(changes);
  const StepId step = document_.add({.source = id, .analysis = analysis, .parameters = parameters}).id;

  const bool live = project::findAnalysis(analysis).pace == project::Analysis::Pace::live;
  auto channel = std::make_unique<Channel>(jobs_, live ? Lane::views : Lane::lengthy,
                                           Channel::Outdated::finishesIfQuick);
  connect(channel.get(), &Channel::cancelled, this, [this, step] { setStatus(step, Status::cancelled); });
  connect(channel.get(), &Channel::failed, this, [this, step](const Failure& failure) {
    steps_.at(step).state.failure = failure;
    setStatus(step, Status::failed);
  });
  steps_[step].channel = std::move(channel);
  emit stepAdded(step);
  recompute(step);
  return step;
}

StepId Session::chooseAnalysis(SourceId id, const std::string& analysis) {
  const std::optional<StepId> active = sources_.at(id).activeStep;
  if (active && document_.at(*active).analysis == analysis) return *active;

  const auto& steps = document_.steps();
  const auto existing = std::ranges::find_if(steps, [&](const auto& entry) {
    return entry.second.source == id && entry.second.analysis == analysis;
  });
  const StepId step = existing != steps.end() ? existing->first : addStep(id, analysis, Json::object());
  activate(step);
  return step;
}

void Session::activate(StepId id) {
  sources_.at(document_.at(id).source).activeStep = id;
  emit stepActivated(id);
}

void Session::setParameters(StepId id, const Json& changes) {
  const project::Step& step = document_.at(id);
  Json parameters = step.parameters;
  for (const project::Field& field : project::findAnalysis(step.analysis).fields) {
    if (changes.contains(field.clearedBy) && changes[field.clearedBy] != step.parameters[field.clearedBy]) {
      parameters[field.id] = field.fallback;
    }
  }
  parameters.update(changes);
  if (parameters == step.parameters) return;
  document_.setParameters(id, std::move(parameters));
  emit parametersChanged(id);
  recompute(id);
}

void Session::recompute(StepId id) {
  const project::Step step = document_.at(id);
  const QString title = QString::fromStdString(project::findAnalysis(step.analysis).title);
  const auto work = [this, title, step, source = document_.at(step.source)](
                        const Executor& executor, const Job::Offer& offer) -> Delivery {
    const auto preview = [&](const std::function<project::Result()>& make) {
      offer([&]() -> Delivery {
        return [this, id = step.id, result = std::make_shared<const project::Result>(make())] {
          receive(id, result);
        };
      });
    };
    QElapsedTimer timer;
    timer.start();
    auto result = evaluator_.evaluate(executor, source, step, preview);
    return [this, title, id = step.id, result, nanoseconds = timer.nsecsElapsed()] {
      receive(id, result);
      emit stepTimed(title, static_cast<double>(nanoseconds) / 1e6);
    };
  };
  steps_.at(id).channel->submit(title, work);
  setStatus(id, Status::computing);
}

void Session::receive(StepId id, std::shared_ptr<const project::Result> result) {
  RunningStep& step = steps_.at(id);
  step.state.result = std::move(result);
  setStatus(id, step.channel->isBusy() ? Status::computing : Status::ready);
  emit resultChanged(id);
}

void Session::setStatus(StepId id, Status status) {
  steps_.at(id).state.status = status;
  emit statusChanged(id);
}

void Session::exportResult(StepId id, const std::filesystem::path& path) {
  const project::Step step = document_.at(id);
  // A ready result is held here, so that it is written even if its data is closed meanwhile.
  const auto ready = state(id).status == Status::ready ? state(id).result : nullptr;
  save(path, [this, path, step, ready, source = document_.at(step.source)](const Executor& executor) {
    io::writeFile(executor, path, (ready ? ready : evaluator_.evaluate(executor, source, step))->output);
  });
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
