#pragma once

#include "app/engine/graph/node_job.hpp"

namespace warplens::engine {

/// The scheduler keeps the nodes of a document computed. A node is stale when its key has changed, and
/// nothing else decides. It lives on the event loop of its runtime.
class Scheduler {
 public:
  struct Options {
    /// Then there are previews, a stale result stays until the next one comes, and live steps follow both.
    bool isInteractive = false;
    /// Live steps run on this lane.
    model::Lane liveLane = model::Lane::views;
    /// It is called on the event loop after any change.
    std::function<void()> changed = [] {};
    /// Any thread may call it. It must stay valid until the runtime has gone.
    std::function<void(model::NodeId, std::string_view stage, double fraction, bool hasEnded)> progress =
        [](auto&&...) {};
  };

  struct Slot {
    model::Status status = model::Status::computing;
    /// It is the latest result, which is of the present recipe only when the status is ready.
    ComputedPtr computed;
    std::exception_ptr error;
    std::optional<double> milliseconds;
    Key inputKey = 0;
  };

  /// It says which nodes are not to start just now.
  struct Holds {
    /// While this step follows the mouse, the other lengthy steps of a volume wait.
    std::optional<model::NodeId> dragged;
    std::set<model::NodeId> blocked;
  };

  Scheduler(Runtime& runtime, Options options) : runtime_(&runtime), options_(std::move(options)) {}

  /// Starts with the ready results of another scheduler. Call this before the first document is set.
  void inherit(const Scheduler& other);
  /// Computes what the targets need, and lets go of everything else.
  void setDocument(const model::Document& document, std::vector<model::Port> targets, Holds holds = {});
  /// A cancelled node stays so until its recipe changes, or it is run again.
  void cancelAll();
  /// Forgets that a node, or any that it needs, has failed or was cancelled.
  void rerun(model::NodeId id);
  void stopAndKeep(model::NodeId id);

  /// It lacks the steps that are switched off.
  [[nodiscard]] const model::Document& document() const { return document_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] bool isIdle() const { return running_ == 0; }
  /// The node must be in the plan.
  [[nodiscard]] const Slot& slot(model::NodeId id) const { return states_.at(id).slot; }
  /// Gives the nodes whose slots have changed since the last call.
  [[nodiscard]] std::set<model::NodeId> takeChanged() { return std::exchange(changed_, {}); }
  [[nodiscard]] std::map<model::NodeId, std::exception_ptr> failures() const;
  /// Takes a target, once the scheduler is idle. Throws what has kept it from being computed.
  [[nodiscard]] analyses::Maker makerOf(const model::Port& port) const;

 private:
  struct State {
    Slot slot;
    /// It is the key of the present recipe, if that can be known yet.
    std::optional<Key> wanted;
    /// The recipe with this key has ended with that status.
    std::optional<Key> ended;
    model::Status endedAs = model::Status::ready;
    std::exception_ptr endedWith;
    std::unique_ptr<NodeJob> job;
    std::shared_ptr<Memo> memo = std::make_shared<Memo>();

    void end(Key key, const std::exception_ptr& error) {
      ended = key;
      endedAs = error ? model::Status::failed : model::Status::ready;
      endedWith = error;
    }
  };

  struct Readiness {
    /// It is set if the node cannot run, or not yet.
    std::optional<Slot> instead;
    /// Some of what it reads is about to be replaced.
    bool isProvisional = false;
  };

  void replan();
  void propagate();
  void revisit(model::NodeId id);
  [[nodiscard]] Readiness readinessOf(model::NodeId id) const;
  [[nodiscard]] ComputedPtr readable(model::NodeId id) const;
  void visit(model::NodeId id);
  model::Status pursue(model::NodeId id, Recipe recipe);
  [[nodiscard]] bool isHeldBack(model::NodeId id) const;
  void start(model::NodeId id, Recipe recipe);
  void finish(model::NodeId id, NodeJob::Outcome outcome);
  void show(model::NodeId id, ComputedPtr computed);
  void announce(model::NodeId id);
  bool sealFinishedNodes();

  Runtime* runtime_;
  Options options_;
  model::Document document_;
  std::vector<model::Port> targets_;
  Holds holds_;
  Plan plan_;
  Plan::Tables tables_;
  bool needsPlan_ = false;
  /// These are made from hidden nodes alone, which cannot change, so those need not stay in memory.
  std::set<model::NodeId> sealed_;
  std::vector<model::NodeId> sealable_;
  std::map<model::NodeId, State> states_;
  /// It has the nodes to look at again, by rank.
  std::map<std::size_t, model::NodeId> pending_;
  std::set<model::NodeId> changed_;
  int running_ = 0;
};

}  // namespace warplens::engine
