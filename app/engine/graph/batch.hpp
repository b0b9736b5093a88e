#pragma once

#include "app/engine/graph/scheduler.hpp"

namespace warplens::engine {

/// A batch computes a document with no window: it sets the document and waits.
class Batch {
 public:
  Batch(const model::BackendSettings& settings, std::stop_token stop, const ProgressSink& progress = {},
        const Shards& shards = {});

  /// What an earlier call has computed is not computed again. Throws Cancelled, and DeviceLost.
  void compute(const model::Document& document, std::vector<model::Port> targets);

  /// The node must be one that the targets need.
  [[nodiscard]] const Scheduler::Slot& slot(model::NodeId id) const { return scheduler_.slot(id); }
  [[nodiscard]] auto failures() const { return scheduler_.failures(); }
  /// These two throw what has kept it from being computed.
  [[nodiscard]] const Computed& result(model::NodeId id) const;
  [[nodiscard]] Dataset make(const model::Port& target, bool keepsCrop = false) const;
  /// It is for the calling thread, and has the batch's shards, stop token and progress sink.
  [[nodiscard]] const Executor& executor() const { return executor_.device(); }

 private:
  std::stop_token stop_;
  mutable LateExecutor executor_;
  Runtime runtime_;
  Scheduler scheduler_;
};

}  // namespace warplens::engine
