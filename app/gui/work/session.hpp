#pragma once

#include <QObject>
#include <map>

#include "app/gui/work/channel.hpp"
#include "app/project/evaluator.hpp"

namespace warplens::gui {

using project::Json;
using project::SourceId;
using project::StepId;

/// A source that has loaded, with what a worker found out for the window.
struct OpenSource {
  std::shared_ptr<const io::Contents> contents;
  /// For each analysis that is offered, the parameters that it starts with.
  std::map<std::string, Json> suggestions;
  /// Of a table: the columns that have values, the most interesting first.
  std::vector<std::string> columnsByInterest;
  /// Of a volume: the values to show from black to white.
  Interval contrast{0, 1};
  /// The step that the form shows.
  std::optional<StepId> activeStep;

  [[nodiscard]] const Dataset& data() const { return contents->data; }
};

struct StepState {
  enum class Status : std::uint8_t { computing, ready, failed, cancelled };

  Status status = Status::computing;
  /// The latest to arrive, which is of the present parameters only when the status is ready.
  std::shared_ptr<const project::Result> result;
  Failure failure;

  /// For a view of the result: why it is not that of the form, and will not be. Otherwise empty.
  [[nodiscard]] QString warning() const;
};

/// An analysis to start as soon as a source is open.
struct FirstStep {
  std::string analysis;
  /// In place of the suggested ones.
  Json parameters = Json::object();
};

/// The window's document, kept evaluated. Views change it through these calls, and follow its signals.
class Session : public QObject {
  Q_OBJECT

 public:
  explicit Session(std::string backend);

  [[nodiscard]] Jobs& jobs() { return jobs_; }
  [[nodiscard]] const project::Document& document() const { return document_; }
  [[nodiscard]] const OpenSource& source(SourceId id) const { return sources_.at(id); }
  [[nodiscard]] const StepState& state(StepId id) const { return steps_.at(id).state; }

  void open(project::Source source, const std::optional<FirstStep>& first = {});
  void close(SourceId id);

  /// Activates the source's step of that analysis, which is added if there is none.
  StepId chooseAnalysis(SourceId id, const std::string& analysis);
  void activate(StepId id);

  /// Changes the parameters named in `changes`, and recomputes.
  void setParameters(StepId id, const Json& changes);
  void recompute(StepId id);

  /// Writes the result of the step's present parameters, whether or not it has been shown yet.
  void exportResult(StepId id, const std::filesystem::path& path);

  /// Runs `write` on a worker, and tells of `path` afterward.
  void save(const std::filesystem::path& path, std::function<void(const Executor&)> write);
  [[nodiscard]] bool isSaving() const;

 signals:
  void sourceOpened(warplens::project::SourceId id);
  void sourceClosing(warplens::project::SourceId id);
  void openFailed(const warplens::project::Source& source, const warplens::gui::Failure& failure);

  void stepAdded(warplens::project::StepId id);
  void stepActivated(warplens::project::StepId id);
  void parametersChanged(warplens::project::StepId id);
  void statusChanged(warplens::project::StepId id);
  void resultChanged(warplens::project::StepId id);
  void stepTimed(const QString& title, double milliseconds);

  void saved(const QString& path);
  void saveCancelled(const QString& path);
  void failed(const warplens::gui::Failure& failure);

 private:
  struct RunningStep {
    StepState state;
    std::unique_ptr<Channel> channel;
  };

  Channel* oneOffChannel();
  void addFirstSteps(SourceId id, const std::optional<FirstStep>& first);
  StepId addStep(SourceId id, const std::string& analysis, const Json& changes);
  void receive(StepId id, std::shared_ptr<const project::Result> result);
  void setStatus(StepId id, StepState::Status status);

  project::Document document_;
  project::Evaluator evaluator_;
  Jobs jobs_;  // After the evaluator, which its workers use until they are joined.
  std::map<SourceId, OpenSource> sources_;
  std::map<StepId, RunningStep> steps_;
};

}  // namespace warplens::gui
