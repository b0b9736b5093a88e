#include "app/engine/graph/node_job.hpp"

namespace warplens::engine {

using Clock = EventLoop::Clock;

struct NodeJob::Shared : std::enable_shared_from_this<Shared> {
  Listener listener;
  std::stop_source stop;
  std::atomic<bool> keepsPreview = false;
  std::atomic<bool> previewIsUnderWay = false;
  /// Only the event loop uses this.
  bool isAbandoned = false;
  /// Only the worker uses these, until it has posted its outcome.
  Clock::time_point lastPreview;
  bool wasCutShort = false;
  Outcome outcome;

  /// At most one preview is on its way, and at most one is made in a frame, however fast they are offered.
  bool offer(const Shards& shards, const Workers::Post& post, const std::function<ComputedPtr()>& make) {
    const bool wasDue = !previewIsUnderWay && Clock::now() - lastPreview >= std::chrono::milliseconds(30);
    const auto [isDue, endsRun] = shards.broadcast(std::array{wasDue, keepsPreview.load()});
    if (isDue) {
      previewIsUnderWay = true;
      ComputedPtr made;
      shards.together([&] { made = make(); });  // Either all ranks post it, or none.
      post([self = shared_from_this(), preview = std::move(made)] {
        if (!self->isAbandoned) self->listener.preview(preview);
        self->previewIsUnderWay = false;
      });
      lastPreview = Clock::now();
    }
    wasCutShort = endsRun;
    return !wasCutShort;
  }

  void run(Runtime& runtime, const Recipe& recipe, Key key, LateExecutor& late, const Workers::Post& post) {
    listener.progress({}, 0, false);
    // Only reading can start without the device, and no step's time is to include the wait for it.
    if (recipe.isRepeatable()) std::ignore = late.device();
    const Clock::time_point start = Clock::now();
    // Another scheduler may have asked for the same, and been served first.
    outcome.computed = runtime.store.find(late.host().shards(), key);
    if (outcome.computed) return;
    const Recipe::Preview preview = [&](const std::function<ComputedPtr()>& make) {
      return offer(late.host().shards(), post, make);
    };
    ComputedPtr computed = recipe.run(late, listener.preview ? preview : nullptr);
    late.device().finish();
    outcome.milliseconds = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    if (recipe.isRepeatable()) {
      runtime.store.remember(computed->key(), computed);
      if (!wasCutShort) runtime.store.remember(key, computed);
    }
    outcome.computed = std::move(computed);
  }

  void finish(const std::exception_ptr& error) {
    Outcome ended = std::move(outcome);
    if (error) ended = {.error = isCancellation(error) ? nullptr : error};
    if (!isAbandoned) listener.finished(std::move(ended));
  }
};

NodeJob::NodeJob(Runtime& runtime, model::Lane lane, Recipe recipe, Listener listener)
    : runtime_(&runtime),
      key_(recipe.key()),
      slowKey_(recipe.slowKey()),
      shared_(std::make_shared<Shared>()) {
  shared_->listener = std::move(listener);
  runtime.workers.post(
      lane,
      {.stop = shared_->stop.get_token(),
       .progress = [shared = shared_](std::string_view stage,
                                      double fraction) { shared->listener.progress(stage, fraction, false); },
       .work = [&runtime, shared = shared_, recipe = std::move(recipe), key = key_](
                   LateExecutor& late,
                   const Workers::Post& post) { shared->run(runtime, recipe, key, late, post); },
       .done =
           [shared = shared_](const std::exception_ptr& error) {
             // With a lost GPU the work counts as still running, so that the window can tell what caused it.
             std::ignore = isCancellation(error);
             shared->listener.progress({}, 1, true);
             shared->finish(error);
           }});
}

NodeJob::~NodeJob() {
  shared_->isAbandoned = true;
  stop();
}

void NodeJob::stop() const {
  shared_->stop.request_stop();
}

void NodeJob::stopUnlessQuick() {
  if (std::exchange(isOutdated_, true)) return;
  runtime_->loop.postAt(started_ + std::chrono::milliseconds(150),
                        [stop = shared_->stop] { stop.request_stop(); });
}

void NodeJob::stopAndKeep() const {
  shared_->keepsPreview = true;
}

}  // namespace warplens::engine
