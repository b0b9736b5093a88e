#pragma once

#include "app/gui/session/exporter.hpp"
#include "app/gui/session/live_table.hpp"
#include "app/gui/session/loader.hpp"

namespace warplens::gui {

/// This analysis is to start as soon as some data is open.
struct FirstStep {
  std::string analysis;
  /// These take the place of the suggested ones.
  Json parameters = Json::object();
  /// These analyses, with their parameters, are added before it.
  std::vector<std::pair<std::string, Json>> earlier;
};

/// It is the latest version of a volume that has been computed.
struct ShownVolume {
  NodeId node{};
  model::VolumeInfo info;
};

/// The workspace is the part of the document that the window shows: the data that has loaded, with its steps,
/// and which of them the user is looking at. Its signals tell of those nodes only.
class Workspace : public QObject {
  Q_OBJECT

 public:
  explicit Workspace(model::BackendSettings settings = {}, model::Remote remote = {});

  [[nodiscard]] Jobs& jobs() { return jobs_; }
  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const Session& session() const { return session_; }
  [[nodiscard]] Loader& loader() { return loader_; }
  [[nodiscard]] Exporter& exporter() { return exporter_; }
  [[nodiscard]] const model::Document& document() const { return session_.document(); }
  [[nodiscard]] const NodeState& state(NodeId id) const { return session_.state(id); }

  [[nodiscard]] bool isOpen(NodeId data) const { return open_.contains(data); }
  [[nodiscard]] DataKind kindOf(NodeId data) const {
    return table(data) != nullptr ? DataKind::table : DataKind::volume;
  }
  [[nodiscard]] const model::Profile& profile(NodeId data) const { return open_.at(data).profile; }
  /// It is null for a volume.
  [[nodiscard]] LiveTable* table(NodeId data) const { return open_.at(data).table.get(); }
  /// Gives the table whose selection the data's views show: its own, or that of its objects. It may be null.
  [[nodiscard]] LiveTable* selectable(NodeId data) const;
  [[nodiscard]] const ShownVolume& volume(NodeId data) const { return open_.at(data).volume; }

  void open(model::Node data, const std::optional<FirstStep>& first = {});
  /// Has data that is loading stay behind the current tab.
  void keepInBackground(NodeId data) { background_.insert(data); }
  /// A table of objects goes with its volume, and takes the step that measures them with it.
  void close(NodeId data);
  /// `changes` take the place of the suggested parameters.
  NodeId addStep(NodeId data, const std::string& analysis, const Json& changes = Json::object());
  void removeStep(NodeId step);

  /// Brings up data, or a step with its data.
  void activate(NodeId id);
  /// It is the data that was last activated.
  [[nodiscard]] NodeId current() const { return current_; }
  /// It is the step that the form shows, if the data has any.
  [[nodiscard]] std::optional<NodeId> activeStep(NodeId data) const { return open_.at(data).activeStep; }
  /// A new step of a volume continues the work of this node: the active step, or a channel that was chosen
  /// since.
  [[nodiscard]] NodeId focus(NodeId data) const;
  void focusOnChannel(NodeId channel) { open_.at(document().dataOf(channel)).channel = channel; }
  /// Gives the data's active step if it is of that analysis, and else its first that is. On a volume, those
  /// of other channels and other masks than the focus's do not count.
  [[nodiscard]] std::optional<NodeId> findStep(NodeId data, const std::string& analysis) const;
  /// Activates such a step, which is added with those changes if there is none.
  NodeId chooseAnalysis(NodeId data, const std::string& analysis, const Json& changes = Json::object());
  /// It is a step that the user has only looked at so far. It goes when another analysis is chosen, unless
  /// any edit has come between.
  [[nodiscard]] std::optional<NodeId> trialStep() const { return trial_; }
  void setTrialStep(std::optional<NodeId> step);

  /// Asks the views for their state.
  [[nodiscard]] model::Project project();
  /// It takes the place of all that is open, and has no history. A server or a launcher that is not in use
  /// already is not connected to.
  void setProject(model::Project project);
  /// Answers `viewsWanted`.
  void keepViews(NodeId data, Json views);

 signals:
  void dataOpened(warplens::model::NodeId data);
  /// A new engine has found other contents in its file.
  void dataReread(warplens::model::NodeId data);
  void dataClosing(warplens::model::NodeId data);
  /// The data is to come up, with its active step.
  void activated(warplens::model::NodeId data);
  void volumeChanged(warplens::model::NodeId data);
  void viewsWanted();
  /// The data's steps have been added, and its views are to be as they were.
  void viewsRestored(warplens::model::NodeId data, const warplens::model::Json& views);

  void stepAdded(warplens::model::NodeId step);
  void stepRemoving(warplens::model::NodeId step);
  void parametersChanged(warplens::model::NodeId step);
  void statusChanged(warplens::model::NodeId step);
  void resultChanged(warplens::model::NodeId step);
  /// Emitted once for a whole update, for views that look at many nodes.
  void statesChanged();
  void failed(const warplens::model::Failure& failure);
  /// Emitted with a remark for the status bar.
  void told(const QString& text);
  void trialChanged();
  /// Emitted to have the plots show a step's columns, as they did when it was new.
  void plotsWanted(warplens::model::NodeId step);

 private:
  struct OpenData {
    model::Profile profile;
    std::unique_ptr<LiveTable> table;
    ShownVolume volume;
    /// The views have been told of these.
    std::set<NodeId> steps;
    std::optional<NodeId> activeStep;
    std::optional<NodeId> channel;
    model::Key key = 0;
    /// It asks for the profile again when steps have changed the table.
    std::unique_ptr<Channel> profiling;
  };

  void adopt(NodeId data, const model::Profile& profile);
  void bringUp(NodeId data);
  void bringBack(NodeId data);
  void letGo(const model::Document& next);
  void followDocument(const model::Document& before, bool isRestored);
  void followSteps(NodeId data, const model::Document& before, bool isRestored);
  void followState(NodeId id, bool hasNewResult);
  void followRows(NodeId data);
  void followVolume(NodeId data);
  void keepProfileCurrent(NodeId data);

  Jobs jobs_;
  Session session_{jobs_};
  Loader loader_{session_, jobs_};
  Exporter exporter_{session_, jobs_};
  std::map<NodeId, OpenData> open_;
  std::map<NodeId, FirstStep> firstSteps_;
  std::set<NodeId> background_;
  std::optional<NodeId> trial_;
  std::map<NodeId, model::Profile> awaitingVolume_;
  /// These are as they were last given, also of data that undo may bring back.
  std::map<NodeId, Json> views_;
  NodeId current_{};
  /// It comes up when it has loaded.
  NodeId awaited_{};
  /// There has been no edit since the document was restored, so its selections are of the results to come.
  bool isAsRestored_ = false;
  /// The current data has lost a step, which its views may still show.
  bool needsActivation_ = false;
};

}  // namespace warplens::gui
