#pragma once

#include <atomic>

#include "app/engine/graph/recipe.hpp"
#include "app/engine/runtime/runtime.hpp"

namespace warplens::engine {

/// It is one run of one recipe on a worker. Destroying it stops the run, and nothing is heard of it any more.
class NodeJob {
 public:
  struct Outcome {
    /// One of these is set, unless the run was stopped.
    ComputedPtr computed;
    std::exception_ptr error;
    double milliseconds = 0;
  };

  /// The first two are called on the event loop. With no `preview`, none is made.
  struct Listener {
    std::function<void(ComputedPtr)> preview;
    std::function<void(Outcome)> finished;
    /// Any thread may call this. It is first called with 0, and last with `hasEnded`.
    std::function<void(std::string_view stage, double fraction, bool hasEnded)> progress;
  };

  NodeJob(Runtime& runtime, model::Lane lane, Recipe recipe, Listener listener);
  NodeJob(const NodeJob&) = delete;
  NodeJob& operator=(const NodeJob&) = delete;
  ~NodeJob();

  [[nodiscard]] Key key() const { return key_; }
  [[nodiscard]] Key slowKey() const { return slowKey_; }
  void stop() const;
  /// Lets it finish if it does so within a few frames of its start, or a fast drag would starve the views.
  void stopUnlessQuick();
  /// Ends the run at its next preview, with that as its result.
  void stopAndKeep() const;

 private:
  struct Shared;

  Runtime* runtime_;
  Key key_;
  Key slowKey_;
  std::shared_ptr<Shared> shared_;
  EventLoop::Clock::time_point started_ = EventLoop::Clock::now();
  bool isOutdated_ = false;
};

}  // namespace warplens::engine
