#include "app/gui/jobs/worker.hpp"

namespace warplens::gui {

Worker::Worker() : thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Worker::post(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  posted_.notify_one();
}

void Worker::work(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, stop, [this] { return !tasks_.empty(); });
    if (stop.stop_requested()) return;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace warplens::gui
