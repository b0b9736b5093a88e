#include "app/engine/graph/batch.hpp"

namespace warplens::engine {

Batch::Batch(const model::BackendSettings& settings, std::stop_token stop, const ProgressSink& progress)
    : stop_(std::move(stop)),
      executor_(Executor(Device::cpu),
                [this, settings, progress] { return makeExecutor(settings).watched(stop_, progress); }),
      runtime_(settings),
      // One step runs at a time, so that whether there is memory for it does not depend on timing.
      scheduler_(runtime_, {.liveLane = model::Lane::analyses,
                            .progress = [progress](model::NodeId /*id*/, std::string_view stage,
                                                   double fraction, bool /*hasEnded*/) {
                              if (progress && !stage.empty()) progress(stage, fraction);
                            }}) {}

void Batch::compute(const model::Document& document, std::vector<model::Port> targets) {
  const std::stop_callback wake(stop_, [this] { runtime_.loop.post([] {}); });
  scheduler_.setDocument(document, std::move(targets));
  const Executor& started = executor();  // The GPU starts here while a worker reads the first file.
  runtime_.loop.runUntil([this] { return scheduler_.isIdle() || stop_.stop_requested(); });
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
