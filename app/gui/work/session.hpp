#pragma once

#include <QObject>
#include <map>

#include "app/gui/work/live_step.hpp"
#include "app/gui/work/live_table.hpp"
#include "app/gui/work/survey.hpp"

namespace warplens::gui {

using project::Json;
using project::SourceId;
using project::StepId;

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
  [[nodiscard]] const OpenSource& source(SourceId id) const { return sources_.at(id).opened; }
  /// Null for a volume.
  [[nodiscard]] LiveTable* table(SourceId id) const { return sources_.at(id).table.get(); }
  /// Of a volume: what its analyses take, once it is cropped and smoothed.
  [[nodiscard]] const Volume& prepared(SourceId id) const { return sources_.at(id).prepared; }
  /// The table of a volume's objects, which is a source of its own, and back.
  [[nodiscard]] std::optional<SourceId> objectsOf(SourceId volume) const;
  [[nodiscard]] std::optional<SourceId> volumeOf(SourceId objects) const;
  /// Whether a table of objects is about to get other rows.
  [[nodiscard]] bool awaitsObjects(SourceId objects) const;
  /// The table whose selection a source's views show: its own, or that of its objects. May be null.
  [[nodiscard]] LiveTable* selectable(SourceId id) const { return table(objectsOf(id).value_or(id)); }
  /// The step that the form shows, if the source has any.
  [[nodiscard]] std::optional<StepId> activeStep(SourceId id) const { return sources_.at(id).activeStep; }
  [[nodiscard]] const LiveStep& step(StepId id) const { return *steps_.at(id); }
  [[nodiscard]] const StepState& state(StepId id) const { return step(id).state(); }
  /// The prepared volume, or the table with the columns of other steps that this one may read.
  [[nodiscard]] Dataset inputOf(StepId id) const;

  void open(project::Source source, const std::optional<FirstStep>& first = {});
  /// Opens what `make` gives on a worker.
  void openMade(const std::string& name, const std::function<Dataset(const Executor&)>& make);
  /// A table of objects goes with its volume, and takes the step that measures them with it.
  void close(SourceId id);
  void activate(SourceId id) { emit activated(current_ = id); }
  /// The one that was last activated.
  [[nodiscard]] SourceId current() const { return current_; }

  /// `changes` take the place of the suggested parameters.
  StepId addStep(SourceId id, const std::string& analysis, const Json& changes = Json::object());
  void removeStep(StepId id);
  /// The source's active step if it is of that analysis, else its first that is.
  [[nodiscard]] std::optional<StepId> findStep(SourceId id, const std::string& analysis) const;
  /// Activates such a step, which is added if there is none.
  StepId chooseAnalysis(SourceId id, const std::string& analysis);
  void activate(StepId id);

  /// Changes the parameters named in `changes`, also in a step that shares them, and recomputes.
  void setParameters(StepId id, const Json& changes);
  void limitToSelection(StepId id, bool limited);
  void recompute(StepId id);

  /// Runs `write` on a worker, and tells of `path` afterward.
  void save(const std::filesystem::path& path, std::function<void(const Executor&)> write);
  [[nodiscard]] bool isSaving() const;

 signals:
  void sourceOpened(warplens::project::SourceId id);
  void sourceClosing(warplens::project::SourceId id);
  void openFailed(const warplens::project::Source& source, const warplens::gui::Failure& failure);
  /// The source is to come up, with its active step.
  void activated(warplens::project::SourceId id);

  void preparedChanged(warplens::project::SourceId id);

  void stepAdded(warplens::project::StepId id);
  void stepRemoving(warplens::project::StepId id);
  void parametersChanged(warplens::project::StepId id);
  void statusChanged(warplens::project::StepId id);
  void resultChanged(warplens::project::StepId id);
  /// Of the current source.
  void stepTimed(const QString& title, double milliseconds);

  void saved(const QString& path);
  void saveCancelled(const QString& path);
  void failed(const warplens::gui::Failure& failure);

 private:
  struct LiveSource {
    OpenSource opened;
    std::unique_ptr<LiveTable> table;
    std::optional<StepId> activeStep;
    Volume prepared;
    /// Looks at each new table of a volume's objects.
    std::unique_ptr<Channel> surveying;
  };
  using Loader = std::function<std::shared_ptr<const io::Contents>(const Executor&, const project::Source&)>;

  Channel* oneOffChannel();
  void load(project::Source source, const Loader& loader, const std::optional<FirstStep>& first);
  void adopt(SourceId id, OpenSource opened);
  void bringUp(SourceId id, const std::optional<FirstStep>& first);
  /// Gives the one to show.
  StepId addFirstSteps(SourceId id, const std::optional<FirstStep>& first);
  void drop(SourceId id);
  /// Whether any has changed.
  bool changeParameters(StepId id, const Json& changes);
  /// For a step that follows another one. On a volume, a lengthy one lets a drag end first.
  void follow(StepId id);
  void passOn(const project::Step& step, const std::shared_ptr<const project::Result>& result);
  void setPrepared(SourceId id, const Volume& volume);
  void takeObjects(StepId step, OpenSource opened);
  void rename(SourceId id, const expression::Renaming& renaming);
  void takeResult(StepId id, bool isFinal);
  /// Recomputes the steps whose rows or columns have changed.
  void catchUp(SourceId id, bool lengthyOnesToo);

  project::Document document_;
  project::Evaluator evaluator_;
  Jobs jobs_;  // After the evaluator, which its workers use until they are joined.
  SourceId current_{};
  std::map<SourceId, LiveSource> sources_;
  std::map<StepId, std::unique_ptr<LiveStep>> steps_;
};

}  // namespace warplens::gui
