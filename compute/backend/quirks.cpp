#include "compute/backend/quirks.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <utility>

namespace warplens::cuda {
namespace {

std::atomic<bool> isImitating = false;
std::atomic<Quirks> imitatedQuirks;

}  // namespace

Quirks quirks() {
  return isImitating ? imitatedQuirks.load() : Quirks{gpu().hasWatchdog, gpu().remapsRegisteredMemory};
}

void imitate(std::optional<Quirks> imitated) {
  imitatedQuirks = imitated.value_or(Quirks());
  isImitating = imitated.has_value();
}

void launchPaced(const Executor& executor, Index count, Index cost,
                 const std::function<void(Index begin, Index end)>& launch) {
  const Index firstShare = std::clamp<Index>((Index{1} << 28) / std::max<Index>(cost, 1), 1024, 1 << 16);
  if (count <= firstShare || !quirks().hasWatchdog) {
    launch(0, count);
    return;
  }
  executor.finish();  // Earlier work would count toward the first share's time.
  for (Index begin = 0, share = firstShare; begin < count;) {
    const auto start = std::chrono::steady_clock::now();
    const Index end = std::min(count, begin + share);
    launch(std::exchange(begin, end), end);
    if (end == count) return;
    executor.finish();
    executor.checkStop();
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    // Growth is bounded, since the first elements may have been the cheap ones.
    const double growth = std::min(50 / taken.count(), 16.0);
    share = std::max(firstShare, static_cast<Index>(static_cast<double>(share) * growth));
  }
}

}  // namespace warplens::cuda
