#pragma once

#include "compute/groupby/slots.hpp"
#include "compute/groupby/wide_number.hpp"

namespace warplens::groupby {

/// It holds the exact sum of a column in each own group, from which its statistics are rounded once.
class SlotSums {
 public:
  /// `counts` are those of the values that are present in those groups.
  SlotSums(const Executor& executor, Slots slots, Homes homes, const Column& column, Buffer<Index> counts);

  [[nodiscard]] Array sums() const;
  [[nodiscard]] Array means() const;
  /// The column holds times, whose stored unit has that many ticks.
  [[nodiscard]] Buffer<Index> meanTicks(Index ticksPerUnit) const;
  [[nodiscard]] Array deviations() const;

 private:
  [[nodiscard]] Array round(Statistic statistic, const Buffer<WideNumber>& totals, double unit = 1) const;

  const Executor* executor_;
  Slots slots_;
  Homes homes_;
  /// Times are summed as their stored integers, and `unit_` is the value of one of those.
  Array values_;
  double unit_ = 1;
  /// Every finite value is below 2 to this power.
  int top_ = 0;
  Buffer<Index> counts_;
  Buffer<Index> above_;
  Buffer<Index> below_;
  Buffer<WideNumber> totals_;
};

}  // namespace warplens::groupby
