#pragma once

#include <functional>

#include "compute/backend/executor.hpp"

namespace warplens::engine {

/// A GPU takes half a second to start. Work that begins on the host asks for the device only when it needs
/// it, so that a file is read meanwhile.
class LateExecutor {
 public:
  /// For a device that is there already.
  explicit LateExecutor(const Executor& ready) : host_(ready), device_(ready) {}
  LateExecutor(Executor host, std::function<Executor()> start)
      : host_(std::move(host)), start_(std::move(start)) {}

  /// It is only for threads on the host, progress and stopping.
  [[nodiscard]] const Executor& host() const { return host_; }

  [[nodiscard]] const Executor& device() {
    if (!device_) device_ = start_();
    return *device_;
  }

 private:
  Executor host_;
  std::function<Executor()> start_;
  std::optional<Executor> device_;
};

}  // namespace warplens::engine
