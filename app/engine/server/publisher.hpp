#pragma once

#include "app/engine/queries/snapshot.hpp"
#include "app/model/wire/messages.hpp"

namespace warplens::engine {

/// It tells the window what has changed. Only a few updates are sent ahead of those that the window has taken
/// in, so a slow window gets fewer and larger ones.
class Publisher {
 public:
  /// Gives nothing if there is no news, or the window is behind. `snapshot` gives that of the scheduler.
  std::optional<model::Update> nextUpdate(Scheduler& scheduler, std::uint64_t revision,
                                          const std::function<const Snapshot&()>& snapshot);
  void acknowledge() { unacknowledged_ = std::max(0, unacknowledged_ - 1); }
  /// The window knows none of the nodes that come from now on.
  void forget();

 private:
  void addNodes(Scheduler& scheduler, model::Update& update);
  void addTables(const Snapshot& snapshot, model::Update& update);

  int unacknowledged_ = 0;
  std::uint64_t revision_ = 0;
  bool wasIdle_ = true;
  std::map<model::NodeId, std::shared_ptr<const model::ResultInfo>> results_;
  std::map<model::NodeId, Key> tables_;
};

}  // namespace warplens::engine
