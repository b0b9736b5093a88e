#include "app/engine/graph/batch.hpp"

namespace warplens::engine {

Batch::Batch(const model::BackendSettings& settings, std::stop_token stop, const ProgressSink& progress,
             const Shards& shards)
    : stop_(std::move(stop)),
      executor_(Executor(Device::cpu),
                [this, settings, progress, shards] {
                  return makeExecutor(settings).watched(stop_, progress).across(shards);
                }),
      runtime_(settings, shards),
      // One step runs at a time, so that whether there is memory for it does not depend on timing.
      scheduler_(runtime_, {.liveLane = model::Lane::analyses,
                            .progress = [progress](model::NodeId /*id*/, std::string_view stage,
                                                   double fraction, bool /*hasEnded*/) {
                              if (progress && !stage.empty()) progress(stage, fraction);
                            }}) {}

void Batch::compute(const model::Document& document, std::vector<model::Port> targets) {
  scheduler_.setDocument(document, std::move(targets));
  const Executor& started = executor();  // The GPU starts here while a worker reads the first file.
  runtime_.loop.runUntil([this] { return scheduler_.isIdle(); }, stop_);
  started.checkStop();
}

const Computed& Batch::result(model::NodeId id) const {
  std::ignore = scheduler_.makerOf({id});
  return *slot(id).computed;
}

Dataset Batch::make(const model::Port& target, bool keepsCrop) const {
  return analyses::toExport(executor(), scheduler_.makerOf(target)(executor()), keepsCrop);
}

}  // namespace warplens::engine
