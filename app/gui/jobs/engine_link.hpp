#pragma once

#include "app/gui/jobs/mailbox.hpp"
#include "app/gui/jobs/restart_policy.hpp"

namespace warplens::gui {

/// Gives the engine beside the window's program, unless WARPLENS_ENGINE names another.
std::string engineProgram();

/// It keeps an engine running and its document up to date. If the engine ends, another is started and given
/// the document again.
class EngineLink : public QObject {
  Q_OBJECT

 public:
  /// It has no value if the engine ended first.
  using Outcome = std::optional<decltype(model::Reply::outcome)>;

  explicit EngineLink(model::BackendSettings settings);

  /// Each of these makes a new revision. Those of one turn of the event loop are sent as one, and before any
  /// query.
  void setDocument(model::Document document, bool startsAnew = false);
  void setDragged(std::optional<model::NodeId> step);
  void rerun(model::NodeId id);
  void stopAndKeep(model::NodeId id);
  void cancelAll();
  [[nodiscard]] std::uint64_t revision() const { return edit_.revision; }

  void setBudget(std::optional<Index> bytes);
  [[nodiscard]] const model::BackendSettings& settings() const { return settings_; }

  /// `finished` is called exactly once, in a later turn.
  model::QueryId ask(model::Query query, std::function<void(Outcome)> finished);
  void cancel(model::QueryId id);

  /// Tells whether the engine has caught up with the latest revision, and computes no node.
  [[nodiscard]] bool isIdle() const { return !process_ || (isIdle_ && acknowledged_ == edit_.revision); }
  [[nodiscard]] std::uint64_t updateCount() const { return updates_; }
  /// It is 0 if no engine runs.
  [[nodiscard]] pid_t processId() const { return process_ ? process_->pid() : 0; }

 signals:
  void updated(const warplens::model::Update& update);
  void progressed(const warplens::model::Progress& progress);
  /// Emitted when an engine has ended, with what to tell the user. If none follows, the next edit tries
  /// again.
  void ended(const QString& message);
  /// Emitted when the work that a new engine had to catch up on is done.
  void recovered();

 private:
  struct Pending {
    std::function<void(Outcome)> finished;
    /// An engine that is killed leaves a part of this file.
    std::filesystem::path written;
  };

  void start();
  void stop();
  void revise();
  void flush();
  void take(model::Update& update);
  void take(const model::Progress& progress);
  void take(model::Reply& reply);
  void takeEnd(const EngineProcess::End& end);

  model::BackendSettings settings_;
  RestartPolicy policy_;
  model::Document document_;
  model::Document sent_;
  /// It collects the next edit, whose changes are found when it is sent.
  model::Edit edit_;
  bool hasUnsentEdit_ = false;
  std::uint64_t acknowledged_ = 0;
  std::uint64_t updates_ = 0;
  bool isIdle_ = true;
  bool isRecovering_ = false;
  std::set<model::NodeId> running_;
  std::uint64_t lastQuery_ = 0;
  std::map<model::QueryId, Pending> pending_;
  /// What an earlier engine has posted is not taken.
  int generation_ = 0;
  Mailbox mailbox_;
  std::unique_ptr<EngineProcess> process_;
};

}  // namespace warplens::gui
