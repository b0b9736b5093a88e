#include "compute/groupby/homes.hpp"

#include "compute/backend/loops.hpp"
#include "compute/groupby/home_rules.hpp"
#include "compute/groupby/slots.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/words.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::groupby {
namespace {

Buffer<Index> divideGroups(const Executor& executor, const Buffer<Index>& groups, Index parts) {
  if (parts == 1) return groups;
  auto divided = executor.allocate<Index>(groups.size() * parts);
  forEach(executor, divided.size(), DivideGroups{groups.data(), parts, divided.data()});
  return divided;
}

}  // namespace

Homes::Homes(const Executor& executor, Partition groups, Buffer<Index> groupOfSlot)
    : groups_(std::move(groups)), groupOfSlot_(std::move(groupOfSlot)) {
  outgoing_ = rangesByHolder(executor, wordsOf(groupOfSlot_), groups_);
  slots_ = {outgoing_.front().begin, outgoing_.back().end};
  for (Range& range : outgoing_) range = {range.begin - slots_.begin, range.end - slots_.begin};
  groupOfArrival_ = exchangeRanges(executor, groupOfSlot_.part(slots_.begin, slots_.size()), outgoing_);
}

Homes Homes::within(const Executor& executor, Range groups) const {
  Homes kept = *this;
  for (Index& start : kept.groups_.starts) start = std::clamp(start, groups.begin, groups.end);
  if (isAlone()) kept.slots_ = groups;
  if (isAlone() || kept.groups_.starts == groups_.starts) return kept;
  return {executor, kept.groups_, groupOfSlot_};
}

Homes Homes::divided(const Executor& executor, Index parts) const {
  if (isAlone()) return Homes(total() * parts);
  Partition groups = groups_;
  for (Index& start : groups.starts) start *= parts;
  return {executor, groups, divideGroups(executor, groupOfSlot_, parts)};
}

Homes Homes::withSlotsFor(const Executor& executor, Range groups) const {
  return isAlone() ? *this : Homes(executor, groups_, countUp(executor, groups.begin, groups.size()));
}

Array Homes::send(const Executor& executor, const Array& ofSlots) const {
  return isAlone() ? ofSlots : exchangeRanges(executor, ofSlots, outgoing_);
}

Buffer<Index> Homes::sum(const Executor& executor, const Buffer<Index>& ofSlots, Index width) const {
  if (isAlone()) return ofSlots;
  std::vector<Range> outgoing = outgoing_;
  for (Range& range : outgoing) range = range.times(width);
  const Buffer<Index> arrived = exchangeRanges(executor, ofSlots, outgoing);
  auto sums = executor.filled<Index>(own().size() * width);
  forEach(executor, groupOfArrival_.size(),
          AddArrivals{groupOfArrival_.data(), own().begin, width, arrived.data(), sums.data()}, width);
  return sums;
}

Array Homes::fetch(const Executor& executor, const Array& ofGroups, Index width) const {
  return isAlone() ? ofGroups : gatherAcross(executor, ofGroups, divideGroups(executor, groupOfSlot_, width));
}

}  // namespace warplens::groupby
