#include "app/remote/link/speed_gauge.hpp"

#include <algorithm>
#include <utility>

namespace warplens::remote {

void SpeedGauge::take(double sent, double arrived, Index bytes, bool isPing) {
  constexpr std::size_t mostPings = 8;
  constexpr Index leastTelling = 8'000;
  constexpr double memory = 0.95;
  const double before = std::exchange(lastArrival_, arrived);
  if (isPing) pingDelays_.push_back(arrived - sent);
  if (pingDelays_.size() > mostPings) pingDelays_.pop_front();
  if (bytes < leastTelling || pingDelays_.empty()) return;
  // A packet starts to arrive when a small one would have, or when the one before it is through.
  const double start = std::max(before, sent + std::ranges::min(pingDelays_));
  bytes_ = memory * bytes_ + static_cast<double>(bytes);
  seconds_ = memory * seconds_ + std::max(0.0, arrived - start);
}

}  // namespace warplens::remote
