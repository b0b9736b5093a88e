#include "compute/groupby/ranks.hpp"

#include "compute/groupby/cells.hpp"
#include "compute/groupby/rank_rules.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/words.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::groupby {
namespace {

Buffer<Index> rowsWithValues(const Executor& executor, const Slots& slots, const Array& values) {
  const auto flags = executor.allocate<std::uint8_t>(slots.rows());
  forEach(executor, batchesOf(slots.rows()), MarkWanted{{slots.view(), values.view()}, flags.data()},
          batchSize);
  return positionsOfOnes(executor, flags);
}

std::uint64_t lastWordOf(const Executor& executor, const Words& words) {
  const Index last = words.size() - 1;
  if (words.wide) return executor.download(words.bytes.as<std::uint64_t>().part(last, 1)).front();
  return executor.download(words.bytes.as<std::uint32_t>().part(last, 1)).front();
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

SlotRanks::SlotRanks(const Executor& executor, const Slots& slots, Homes homes, const Array& values,
                     Buffer<Index> counts)
    : executor_(&executor),
      homes_(std::move(homes)),
      counts_(std::move(counts)),
      starts_(executor.allocate<Index>(counts_.size())) {
  const Summary summary = summarize(executor, values);
  code_ = SortKeys::of(values, summary);
  executor.copy(starts_.data(), counts_.data(), counts_.size());
  sorted_ = executor.shards().partitionOf(exclusiveSum(executor, starts_));
  if (sorted_.total() == 0) return;

  const int groupBits = std::bit_width(static_cast<std::uint64_t>(homes_.total() - 1));
  const int bits = code_.bits() + groupBits;
  isPacked_ = bits <= 64 && code_.bits() < 64;
  {
    const bool takesAll = sorted_.total() == summary.finite + summary.infinite + summary.missing;
    const Buffer<Index> rows = takesAll ? Buffer<Index>() : rowsWithValues(executor, slots, values);
    const Index size = takesAll ? slots.rows() : rows.size();
    keys_ = Words::allocate(executor, size, bits > 32);
    if (!isPacked_) groups_ = Words::allocate(executor, size, needsWideWords(homes_.total()));
    forEach(executor, size, KeyByGroup{slots.view(), homes_.groupOfSlot().data(), rows.data(), view()});
  }
  sortAcross(executor, keys_, groups_, isPacked_ ? bits : code_.bits());
  if (isPacked_ || groupBits == 0) return;

  // Wide values can only be sorted by wide keys.
  groups_ = copyWords(executor, groups_, true);
  sortAcross(executor, groups_, keys_, groupBits);
}

Array SlotRanks::quantiles(double share, Index ticksPerUnit) const {
  Words neighbors;
  if (sorted_.total() > 0) {
    const auto places = executor_->allocate<Index>(2 * counts_.size());
    forEach(*executor_, counts_.size(),
            FindNeighbors{starts_.data(), counts_.data(), share, sorted_.own().begin, sorted_.total(),
                          places.data()});
    neighbors = {gatherAcross(*executor_, arrayOf(keys_), places).bytes(), keys_.wide};
  }
  RankedView ranked = view();
  ranked.keys = neighbors.view();
  const ScalarType type = ticksPerUnit > 0 ? ScalarType::int64 : ScalarType::float64;
  return executor_->makeArray(type, counts_.size(), {}, [&](ArrayWriter writer) {
    forEach(*executor_, counts_.size(), Interpolate{ranked, counts_.data(), share, ticksPerUnit, writer});
  });
}

Buffer<Index> SlotRanks::distinctCounts() const {
  const Shards& shards = executor_->shards();
  RankedValue last;
  if (keys_.size() > 0) {
    const std::uint64_t key = lastWordOf(*executor_, keys_);
    last = {static_cast<Index>(isPacked_ ? key >> code_.bits() : lastWordOf(*executor_, groups_)), key};
  }
  // The sort leaves no rank empty that comes before one with values.
  const std::vector<RankedValue> lasts = shards.allGather(last);
  const RankedValue before = shards.isFirst() ? RankedValue{} : lasts[shards.rank() - 1];
  Range groups{std::max<Index>(0, before.group), shards.isAlone() ? homes_.total() : last.group + 1};
  groups.end = std::max(groups.begin, groups.end);

  const auto distinct = executor_->filled<Index>(groups.size());
  forEach(*executor_, divideUp(keys_.size(), CountNewValues::run),
          CountNewValues{view(), keys_.size(), before, groups.begin, distinct.data()}, CountNewValues::run);
  return homes_.withSlotsFor(*executor_, groups).sum(*executor_, distinct);
}

RankedView SlotRanks::view() const {
  return {code_, code_.bits(), keys_.view(), groups_.view(), isPacked_};
}

}  // namespace warplens::groupby
