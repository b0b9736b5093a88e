#pragma once

#include <QObject>
#include <QPointer>
#include <map>

#include "app/gui/work/live_step.hpp"
#include "app/gui/work/live_table.hpp"
#include "app/gui/work/survey.hpp"
#include "app/project/history.hpp"
#include "app/project/saved/project.hpp"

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
  [[nodiscard]] const std::shared_ptr<project::Evaluator>& evaluator() const { return evaluator_; }
  /// It also has sources that are not open: those being loaded, and those of a project that could not be.
  [[nodiscard]] const project::Document& document() const { return document_; }
  /// The same, with the selections that are still being made.
  [[nodiscard]] project::Document snapshot() const;
  [[nodiscard]] bool isOpen(SourceId id) const { return sources_.contains(id); }
  /// Neither open nor on their way.
  [[nodiscard]] std::vector<SourceId> strandedSources() const;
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
  /// Tries all stranded sources again, once the files of these sources have those paths.
  void reload(const std::map<SourceId, std::filesystem::path>& moved = {});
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
  /// Replaces an earlier one of the same product and extension.
  void noteExport(const project::Export& written);
  /// Those whose source and step are still there.
  [[nodiscard]] std::vector<project::Export> exports() const;

  [[nodiscard]] const project::History& history() const { return history_; }
  /// The next edit is an entry of its own.
  void endGesture() { history_.endGesture(); }
  void undo();
  void redo();

  /// Asks the views for their state.
  [[nodiscard]] project::Project project();
  /// In place of all that is open, and with no history.
  void setProject(project::Project project);
  /// Answers `viewsWanted`.
  void keepViews(SourceId id, Json views);

 signals:
  /// Comes before the edit. `isWork` unless it only opens, closes or exports data.
  void editing(bool isWork);
  /// By undo, redo, a project, or a load that came to nothing.
  void documentReplaced();
  void viewsWanted();
  /// The source's steps have been added, and its views are to be as they were.
  void viewsRestored(warplens::project::SourceId id, const warplens::project::Json& views);

  void sourceOpened(warplens::project::SourceId id);
  void sourceClosing(warplens::project::SourceId id);
  void openFailed(const warplens::project::Source& source, const warplens::gui::Failure& failure);
  /// One that has been open before, in a project or before an undo, has not loaded.
  void sourceStranded(warplens::project::SourceId id, const QString& reason);
  /// The source is to come up, with its active step.
  void activated(warplens::project::SourceId id);

  void preparedChanged(warplens::project::SourceId id);

  void stepAdded(warplens::project::StepId id);
  void stepRemoving(warplens::project::StepId id);
  void parametersChanged(warplens::project::StepId id);
  void statusChanged(warplens::project::StepId id);
  void resultChanged(warplens::project::StepId id);
  void stepTimed(warplens::project::StepId id);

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

  void beginEdit(const QString& title, bool isWork = true);
  /// Changes the document and all of its history.
  void amend(const std::function<void(project::Document&)>& change);
  void restore(const project::Document& target);
  void removeAllBut(const project::Document& target);
  void restoreSteps(SourceId id, const project::Document& before);
  /// Closes everything, and opens the document anew with nothing computed.
  void restart(const project::Document& target, SourceId shown);
  /// Starts the held steps and selection that have their inputs, or can no longer expect them.
  void resume(SourceId id);

  Channel* oneOffChannel();
  void load(SourceId id, const std::optional<FirstStep>& first);
  void abandonLoad(SourceId id, const std::optional<Failure>& failure);
  void adopt(SourceId id, OpenSource opened);
  void watchTable(SourceId id);
  void bringUp(SourceId id, const std::optional<FirstStep>& first);
  void bringBack(SourceId id);
  /// Gives the one to show.
  StepId addFirstSteps(SourceId id, const std::optional<FirstStep>& first);
  /// Also enters them in the history, as part of opening it.
  void settleFirstSteps(SourceId id);
  void drop(SourceId id);
  /// It is held, and no signal tells of it.
  void makeLive(StepId id);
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
  project::History history_;
  std::vector<project::Export> exports_;
  /// As they were last given, also of sources that undo may bring back.
  std::map<SourceId, Json> views_;
  /// The changes that are being made are not the user's.
  bool automatic_ = false;
  /// There has been no edit since the document was replaced, so its selections are of the results to come.
  bool asRestored_ = false;
  /// Comes up when it has loaded.
  SourceId awaited_{};
  std::shared_ptr<project::Evaluator> evaluator_ = std::make_shared<project::Evaluator>();
  Jobs jobs_;
  std::map<SourceId, QPointer<Channel>> loading_;
  SourceId current_{};
  std::map<SourceId, LiveSource> sources_;
  std::map<StepId, std::unique_ptr<LiveStep>> steps_;
};

}  // namespace warplens::gui
