#pragma once

#include "app/gui/jobs/prefetcher.hpp"
#include "app/gui/jobs/prompter.hpp"
#include "app/gui/jobs/restart_policy.hpp"

namespace warplens::gui {

/// It says how the way to the engine stands. A plain child process always counts as connected.
struct LinkState {
  enum class Phase : std::uint8_t { connected, connecting, offline };

  Phase phase = Phase::connected;
  /// It is the stage of connecting, or the fault that has left it offline, if any.
  std::string text;
  double fraction = 0;
};

/// It keeps an engine running and its document up to date. If the engine ends, another is started and given
/// the document again.
class EngineLink : public QObject {
  Q_OBJECT

 public:
  /// It has no value if the engine ended first.
  using Outcome = std::optional<decltype(model::Reply::outcome)>;

  EngineLink(model::BackendSettings settings, model::Remote remote);

  [[nodiscard]] const model::Remote& remote() const { return remote_; }
  /// It is empty if the engine has this computer's files.
  [[nodiscard]] const std::string& host() const { return remote_.host; }
  [[nodiscard]] const LinkState& link() const { return link_; }
  /// Its latest message is the one that is being delivered.
  [[nodiscard]] remote::Traffic traffic() const;
  [[nodiscard]] Prompter& prompter() { return prompter_; }
  /// Nothing is run on a server, or through a launcher, until `openLink`. While it is offline, queries wait.
  void setRemote(const model::Remote& remote);
  void openLink();
  void closeLink() { goOffline({}); }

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
  /// It is the id on the engine's own machine, and is 0 if none runs.
  [[nodiscard]] int processId() const { return process_ ? process_->pid() : 0; }
  /// It changes whenever an engine starts or ends.
  [[nodiscard]] int generation() const { return generation_; }

 signals:
  void updated(const warplens::model::Update& update);
  void progressed(const warplens::model::Progress& progress);
  /// Emitted when an engine has ended, with what to tell the user. If none follows, the next edit tries
  /// again.
  void ended(const QString& message);
  /// Emitted when the work that a new engine had to catch up on is done.
  void recovered();
  void linkChanged();
  /// Emitted when paths have come to mean another machine's files.
  void hostChanged();

 private:
  struct Pending {
    std::function<void(Outcome)> finished;
    std::size_t kind = 0;
    /// An engine that is killed leaves a part of this file.
    std::filesystem::path written;
  };

  void start();
  [[nodiscard]] EngineProcess::Listener makeListener();
  /// `outcome` is given to the queries that are open.
  void stop(const Outcome& outcome = {});
  void restartIfLocal();
  void setLink(LinkState link);
  void goOffline(const std::string& fault);
  model::QueryId nextQueryId() { return static_cast<model::QueryId>(++lastQuery_); }
  void revise();
  void flush();
  void take(model::Update& update);
  void take(const model::Progress& progress);
  void take(model::Reply& reply);
  void takeEnd(const EngineProcess::End& end);

  model::BackendSettings settings_;
  model::Remote remote_;
  LinkState link_;
  /// The login has asked for something, so another is not started unasked.
  bool hasPrompted_ = false;
  Index latestBytes_ = 0;
  /// The next engine on the server is to carry these out.
  std::vector<model::RemovePartsQuery> leftParts_;
  RestartPolicy policy_;
  Prefetcher prefetcher_;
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
  Prompter prompter_;
  Mailbox mailbox_;
  std::unique_ptr<EngineProcess> process_;
};

}  // namespace warplens::gui
