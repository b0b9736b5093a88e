// What sets a desktop's GPU apart from a server's.
#pragma once

#include <functional>
#include <optional>

#include "compute/backend/executor.hpp"

namespace warplens::cuda {

struct Quirks {
  /// A card that drives a display ends any kernel that runs for a few seconds.
  bool hasWatchdog = false;
  /// Under WSL, a kernel sees registered host memory at another address than the host does.
  bool remapsRegisteredMemory = false;
};

/// The chosen GPU must be usable, unless it is imitated.
Quirks quirks();

/// Tests call this to have any card treated as such a one. No value ends that.
void imitate(std::optional<Quirks> imitated);

/// Calls `launch(begin, end)` over [0, count) in order. Under a watchdog each call is timed, and the next is
/// sized to take about 50 ms. `cost` is about how many values an element reads.
void launchPaced(const Executor& executor, Index count, Index cost,
                 const std::function<void(Index begin, Index end)>& launch);

}  // namespace warplens::cuda
