#pragma once

#include "app/engine/runtime/event_loop.hpp"
#include "app/engine/runtime/store.hpp"
#include "app/engine/runtime/workers.hpp"

namespace warplens::engine {

/// All the schedulers of one program share these, and must go before them.
struct Runtime {
  explicit Runtime(const model::BackendSettings& settings, Shards shards = {})
      : loop(std::move(shards)), workers(settings, loop) {}

  EventLoop loop;
  Store store;
  Workers workers;
};

}  // namespace warplens::engine
