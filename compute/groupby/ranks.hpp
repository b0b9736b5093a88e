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

/// It holds a column's values sorted by slot and then by value, so that one sort serves all of its quantiles.
class SlotRanks {
 public:
  /// `counts` are those of the values that are present.
  SlotRanks(const Executor& executor, const Slots& slots, const Array& values, Buffer<Index> counts);

  /// Gives float64 or, if a stored unit has `ticksPerUnit`, whole ticks.
  [[nodiscard]] Array quantiles(double share, Index ticksPerUnit = 0) const;
  [[nodiscard]] Buffer<Index> distinctCounts() const;

 private:
  [[nodiscard]] RankedView view() const;

  const Executor* executor_;
  SortKeys code_;
  Buffer<Index> counts_;
  Buffer<Index> starts_;
  Words keys_;
  Words slots_;
};

}  // namespace warplens::groupby
