#pragma once

#include <deque>
#include <unordered_map>

#include "app/engine/runtime/computed.hpp"
#include "compute/core/reclaimer.hpp"

namespace warplens::engine {

/// The store finds a result by the key of its recipe, for as long as anyone holds it. It holds only the last
/// few that were slow to make, for undo, and lets go of those when memory runs short. Any thread may call it.
class Store {
 public:
  static constexpr std::size_t mostHeld = 4;

  /// Gives null unless it is at hand on every rank, each of which lets go when its own memory runs short.
  [[nodiscard]] ComputedPtr find(const Shards& shards, Key key) const;
  void remember(Key key, const ComputedPtr& computed);
  /// Holds a result of that data, in place of the oldest.
  void hold(model::NodeId data, ComputedPtr computed);
  void release(model::NodeId data);

 private:
  struct Held {
    model::NodeId data;
    ComputedPtr computed;
  };

  bool releaseOldest();

  mutable std::mutex mutex_;
  std::unordered_map<Key, std::weak_ptr<const Computed>> known_;
  std::size_t sizeAtNextSweep_ = 0;
  /// The newest is first.
  std::deque<Held> held_;
  Reclaimer reclaimer_{[this](Device /*lacking*/) { return releaseOldest(); }};
};

}  // namespace warplens::engine
