#pragma once

#include "app/gui/jobs/channel.hpp"
#include "app/gui/session/session.hpp"

namespace warplens::gui {

/// It follows each piece of data from the moment that it enters the document until it can be shown, or has
/// failed.
class Loader : public QObject {
  Q_OBJECT

 public:
  Loader(Session& session, Jobs& jobs);

  /// Gives the data that has been open before, in a project or before an undo, and has not loaded now.
  [[nodiscard]] std::vector<NodeId> failedData() const;
  /// Tries all of those again, once these files have those paths.
  void reload(const std::map<NodeId, std::filesystem::path>& moved = {});
  /// That data is not to be shown until all of its columns have been read.
  void waitForAllColumns(NodeId data) { entries_.at(data).needsAllColumns = true; }

 signals:
  /// Emitted for each new result of the data.
  void profiled(warplens::model::NodeId data, const warplens::model::Profile& profile);
  /// New data that fails has left the document again.
  void openFailed(const warplens::model::Node& data, const warplens::model::Failure& failure);
  /// Other data stays, or a save would lose its steps.
  void failedToLoad(warplens::model::NodeId data, const QString& reason);

 private:
  struct Entry {
    std::unique_ptr<Channel> profiling;
    /// It is of the result whose profile was last asked for.
    std::optional<model::Key> key;
    bool isLoaded = false;
    bool hasFailed = false;
    bool needsAllColumns = false;
  };

  void followDocument();
  void followState(NodeId id);
  void keepFingerprint(NodeId id);
  void profile(NodeId id, const model::ResultInfo& result);
  void abandon(NodeId id, const std::optional<Failure>& failure);

  Session* session_;
  Jobs* jobs_;
  std::map<NodeId, Entry> entries_;
};

}  // namespace warplens::gui
