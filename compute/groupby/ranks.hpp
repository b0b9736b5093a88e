#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/core/sort_keys.hpp"
#include "compute/groupby/slots.hpp"

namespace warplens::groupby {

/// Gives the first row of each slot, or -1 if it is empty.
Buffer<Index> firstRowBySlot(const Executor& executor, const Slots& slots);

/// Gives the min, max, first or last of each slot. `counts` are those of the values that are present.
Array pickBySlot(const Executor& executor, const Slots& slots, const Array& values, Statistic statistic,
                 const Buffer<Index>& counts);

struct RankedView;

/// It holds a column's values sorted over all ranks by group and then by value, so that one sort serves all
/// of its quantiles, and a large group is spread over several ranks. It gives results for the own groups.
class SlotRanks {
 public:
  /// `counts` are those of the values that are present in those groups.
  SlotRanks(const Executor& executor, const Slots& slots, Homes homes, const Array& values,
            Buffer<Index> counts);

  /// Gives float64 or, if a stored unit has `ticksPerUnit`, whole ticks.
  [[nodiscard]] Array quantiles(double share, Index ticksPerUnit = 0) const;
  [[nodiscard]] Buffer<Index> distinctCounts() const;

 private:
  [[nodiscard]] RankedView view() const;

  const Executor* executor_;
  Homes homes_;
  SortKeys code_;
  Buffer<Index> counts_;
  /// These count from the first value of the own groups, whose place among all is `sorted_.own().begin`.
  Buffer<Index> starts_;
  Partition sorted_;
  bool isPacked_ = true;
  Words keys_;
  Words groups_;
};

}  // namespace warplens::groupby
