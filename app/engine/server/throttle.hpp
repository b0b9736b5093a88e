#pragma once

#include <atomic>

#include "app/engine/runtime/event_loop.hpp"

namespace warplens::engine {

/// Progress is sent only as often as anyone looks at it.
class Throttle {
 public:
  bool lets() {
    const EventLoop::Clock::time_point now = EventLoop::Clock::now();
    EventLoop::Clock::time_point last = last_;
    return now - last >= std::chrono::milliseconds(50) && last_.compare_exchange_strong(last, now);
  }

 private:
  std::atomic<EventLoop::Clock::time_point> last_ = EventLoop::Clock::now();
};

}  // namespace warplens::engine
