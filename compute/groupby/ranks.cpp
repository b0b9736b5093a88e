#include "compute/groupby/ranks.hpp"

#include "compute/groupby/cells.hpp"
#include "compute/groupby/rank_rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::groupby {
namespace {

Buffer<Index> rowsWithValues(const Executor& executor, const Slots& slots, const Array& values) {
  const auto flags = executor.allocate<std::uint8_t>(slots.rows());
  forEach(executor, batchesOf(slots.rows()), MarkWanted{{slots.view(), values.view()}, flags.data()},
          batchSize);
  return positionsOfOnes(executor, flags);
}

}  // namespace

Buffer<Index> firstRowBySlot(const Executor& executor, const Slots& slots) {
  return keepLeast(executor, slots.rows(), slots.count, LowerToExtremes{{slots.view()}, Statistic::first})
      .as<Index>();
}

Array pickBySlot(const Executor& executor, const Slots& slots, const Array& values, Statistic statistic,
                 const Buffer<Index>& counts) {
  const auto least = keepLeast(executor, slots.rows(), slots.count,
                               LowerToExtremes{{slots.view(), values.view()}, statistic});
  const Array picked =
      executor.makeArray(values.type(), slots.count, values.rescale(), [&](ArrayWriter writer) {
        forEach(executor, slots.count,
                PickExtremes{values.view(), statistic, least.data(), counts.data(), writer.data});
      });
  return withGaps(executor, picked, counts);
}

SlotRanks::SlotRanks(const Executor& executor, const Slots& slots, const Array& values, Buffer<Index> counts)
    : executor_(&executor),
      code_(SortKeys::of(values, summarize(executor, values))),
      counts_(std::move(counts)),
      starts_(executor.allocate<Index>(slots.count)) {
  executor.copy(starts_.data(), counts_.data(), slots.count);
  const Index size = exclusiveSum(executor, starts_);
  if (size == 0) return;

  const int slotBits = std::bit_width(static_cast<std::uint64_t>(slots.count - 1));
  const int bits = code_.bits() + slotBits;
  const bool isPacked = bits <= 64 && code_.bits() < 64;
  keys_ = Words::allocate(executor, size, bits > 32);
  if (!isPacked) slots_ = Words::allocate(executor, size, false);
  {
    const Buffer<Index> rows =
        size < slots.rows() ? rowsWithValues(executor, slots, values) : Buffer<Index>();
    forEach(executor, size, KeyBySlot{slots.view(), rows.data(), view()});
  }
  sortByKey(executor, keys_, slots_, isPacked ? bits : code_.bits());
  if (isPacked || slotBits == 0) return;

  // Wide values can only be sorted by wide keys.
  Words wideSlots = Words::allocate(executor, size, true);
  forEach(executor, size, CopyWords{slots_.view(), wideSlots.view()});
  slots_ = std::move(wideSlots);
  sortByKey(executor, slots_, keys_, slotBits);
}

Array SlotRanks::quantiles(double share, Index ticksPerUnit) const {
  const ScalarType type = ticksPerUnit > 0 ? ScalarType::int64 : ScalarType::float64;
  return executor_->makeArray(type, counts_.size(), {}, [&](ArrayWriter writer) {
    forEach(*executor_, counts_.size(),
            Interpolate{view(), starts_.data(), counts_.data(), share, ticksPerUnit, writer});
  });
}

Buffer<Index> SlotRanks::distinctCounts() const {
  auto distinct = executor_->filled<Index>(counts_.size());
  forEach(*executor_, divideUp(keys_.size(), CountNewValues::run),
          CountNewValues{view(), keys_.size(), distinct.data()}, CountNewValues::run);
  return distinct;
}

RankedView SlotRanks::view() const {
  return {code_, code_.bits(), keys_.view(), slots_.view(), slots_.size() == 0};
}

}  // namespace warplens::groupby
