#include "app/engine/runtime/workers.hpp"

#include "base/error.hpp"

namespace warplens::engine {

Workers::Workers(model::BackendSettings settings) : settings_(std::move(settings)) {
  using enum model::Lane;
  // Files have two threads, so that a small one opens during a long export.
  for (const model::Lane lane : {views, analyses, files, files, tables, scenes, folders}) {
    threads_.emplace_back([this, lane](const std::stop_token& stop) {
      serve(queues_.at(static_cast<std::size_t>(lane)), stop);
    });
  }
}

void Workers::post(model::Lane lane, Task task) {
  Queue& queue = queues_.at(static_cast<std::size_t>(lane));
  const std::scoped_lock lock(mutex_);
  queue.tasks.push_back(std::move(task));
  queue.posted.notify_one();
}

void Workers::serve(Queue& queue, const std::stop_token& stop) {
  std::optional<Executor> executor;
  while (true) {
    std::unique_lock lock(mutex_);
    queue.posted.wait(lock, stop, [&] { return !queue.tasks.empty(); });
    if (stop.stop_requested()) return;
    Task task = std::move(queue.tasks.front());
    queue.tasks.pop_front();
    lock.unlock();

    std::exception_ptr error;
    try {
      LateExecutor late(Executor(Device::cpu).watched(task.stop, task.progress), [&] {
        if (!executor) executor = makeExecutor(settings_);
        return executor->watched(task.stop, task.progress);
      });
      late.host().checkStop();
      task.work(late);
      late.device().finish();
    } catch (...) {
      error = std::current_exception();
    }
    // The inputs go first, so that memory is free by the time that anyone hears of the end.
    task.work = nullptr;
    task.done(std::move(error));
  }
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
