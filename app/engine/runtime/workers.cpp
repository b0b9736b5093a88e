#include "app/engine/runtime/workers.hpp"

#include "base/error.hpp"

namespace warplens::engine {

Workers::Workers(model::BackendSettings settings, EventLoop& loop)
    : settings_(std::move(settings)), loop_(&loop) {
  using enum model::Lane;
  auto source = static_cast<int>(EventLoop::Source::firstWorker);
  // Files have two threads, so that a small one opens during a long export.
  for (const model::Lane lane : {views, analyses, files, files, tables, scenes, folders}) {
    Worker& worker =
        workers_.emplace_back(lane, static_cast<EventLoop::Source>(source++), loop.shards().duplicate());
    threads_.emplace_back([this, &worker](const std::stop_token& stop) { serve(worker, stop); });
  }
}

void Workers::post(model::Lane lane, Task task) {
  waiting_[lane].push_back(std::move(task));
  dispatch(lane);
}

// The event loop chooses the thread, so that a task meets itself on the other ranks.
void Workers::dispatch(model::Lane lane) {
  const bool hasChoice = std::ranges::count(workers_, lane, &Worker::lane) > 1;
  std::deque<Task>& waiting = waiting_[lane];
  for (Worker& worker : workers_) {
    if (worker.lane != lane || waiting.empty() || (hasChoice && worker.isBusy)) continue;
    worker.isBusy = true;
    const std::scoped_lock lock(mutex_);
    worker.tasks.push_back(std::move(waiting.front()));
    waiting.pop_front();
    worker.posted.notify_one();
  }
}

void Workers::serve(Worker& worker, const std::stop_token& stop) {
  std::optional<Executor> executor;
  while (true) {
    std::unique_lock lock(mutex_);
    if (!worker.posted.wait(lock, stop, [&] { return !worker.tasks.empty(); })) return;
    Task task = std::move(worker.tasks.front());
    worker.tasks.pop_front();
    lock.unlock();

    std::exception_ptr error = run(worker, task, executor);
    // The inputs go first, so that memory is free by the time that anyone hears of the end.
    task.work = nullptr;
    EventLoop::Task finish = [this, &worker, done = std::move(task.done), error = std::move(error)] {
      worker.isBusy = false;
      dispatch(worker.lane);
      done(error);
    };
    loop_->post(std::move(finish), worker.source);
  }
}

std::exception_ptr Workers::run(const Worker& worker, const Task& task, std::optional<Executor>& executor) {
  const auto forTask = [&](const Executor& plain) {
    return plain.watched(task.stop, task.progress).across(worker.shards);
  };
  try {
    worker.shards.together([&] {
      LateExecutor late(forTask(Executor(Device::cpu)), [&] {
        if (!executor) executor = makeExecutor(settings_);
        return forTask(*executor);
      });
      late.host().checkStop();
      task.work(late, [&](EventLoop::Task posted) { loop_->post(std::move(posted), worker.source); });
      late.device().finish();
    });
  } catch (...) {
    return std::current_exception();
  }
  return nullptr;
}

bool isCancellation(const std::exception_ptr& error) {
  try {
    if (error) std::rethrow_exception(error);
  } catch (const Cancelled&) {
    return true;
  } catch (const DeviceLost&) {
    throw;
  } catch (const std::exception&) {
    return false;
  }
  return false;
}

}  // namespace warplens::engine
