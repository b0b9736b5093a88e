#pragma once

#include <deque>

#include "base/portable.hpp"

namespace warplens::remote {

/// It finds the speed of a network from how much longer large packets take to arrive than small ones. The two
/// machines' clocks need not agree. Times are in seconds.
class SpeedGauge {
 public:
  void take(double sent, double arrived, Index bytes, bool isPing);
  /// It is infinite until a large packet has come.
  [[nodiscard]] double bytesPerSecond() const { return seconds_ > 0 ? bytes_ / seconds_ : infinity; }

 private:
  std::deque<double> pingDelays_;
  double lastArrival_ = 0;
  double bytes_ = 0;
  double seconds_ = 0;
};

}  // namespace warplens::remote
