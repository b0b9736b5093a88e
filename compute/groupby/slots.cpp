#include "compute/groupby/slots.hpp"

#include <optional>

#include "compute/backend/counting.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/groupby/slot_rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::groupby {
namespace {

/// Gives nothing unless the keys are whole, and a table with a slot for each combination is no longer than
/// the data.
std::optional<std::vector<KeyDigit>> digitsOf(const Executor& executor, const Table& keys, Index rows) {
  const Index limit = std::clamp<Index>(rows, 1 << 16, mostSlots);
  std::vector<KeyDigit> digits(keys.columns.size());
  Index stride = 1;
  for (Index key = std::ssize(digits); key-- > 0;) {
    const Summary summary = summarize(executor.alone(), keys.columns[key].values);
    const Int128 count = summary.storedMax - summary.storedMin + (summary.missing > 0 ? 2 : 1);
    if (!summary.whole || count * stride > limit) return {};
    digits[key] = {static_cast<std::uint64_t>(summary.storedMin), static_cast<Index>(count),
                   summary.missing > 0, stride};
    stride *= digits[key].count;
  }
  return digits;
}

Column decodeKeys(const Executor& executor, const Column& key, const KeyDigit& digit,
                  const Buffer<Index>& slots) {
  const auto isPresent = executor.allocate<Index>(digit.hasMissing ? slots.size() : 0);
  const Array values =
      executor.makeArray(key.values.type(), slots.size(), key.values.rescale(), [&](ArrayWriter writer) {
        forEach(executor, slots.size(), DecodeKeys{digit, slots.data(), writer, isPresent.data()});
      });
  return key.withValues(digit.hasMissing ? withGaps(executor, values, isPresent) : values);
}

}  // namespace

KeyedSlots slotsOf(const Executor& executor, const Table& keys, Index rows) {
  if (keys.columns.empty()) return {.slots = {Array(executor.filled<std::uint8_t>(rows)), 1}};
  const auto digits = digitsOf(executor, keys, rows);
  if (!digits) {
    Grouping sorted = groupBySorting(executor, keys, rows);
    return {.slots = {sorted.ids, sorted.count}, .keys = std::move(sorted.keys)};
  }
  Slots slots;
  for (std::size_t key = 0; key < digits->size(); ++key) {
    const Slots ofKey{keys.columns[key].values, (*digits)[key].count, (*digits)[key].lowest};
    slots = key == 0 ? ofKey : crossSlots(executor, slots, ofKey);
  }
  return {slots, [executor, keys, digits = *digits](const Buffer<Index>& listed) {
            Table decoded;
            for (std::size_t key = 0; key < digits.size(); ++key)
              decoded.columns.push_back(decodeKeys(executor, keys.columns[key], digits[key], listed));
            return decoded;
          }};
}

Buffer<Index> countUp(const Executor& executor, Index first, Index count, Index step) {
  auto numbers = executor.allocate<Index>(count);
  forEach(executor, count, CountUp{first, numbers.data(), step});
  return numbers;
}

Slots crossSlots(const Executor& executor, const Slots& major, const Slots& minor) {
  const auto crossed = executor.allocate<int>(major.rows());
  forEach(executor, batchesOf(major.rows()),
          CrossSlots{major.view(), minor.view(), static_cast<int>(minor.count), crossed.data()}, batchSize);
  return {Array(crossed), major.count * minor.count};
}

Buffer<Index> countBySlot(const Executor& executor, const Slots& slots, const ArrayView& values,
                          Wanted wanted) {
  return countPlaces(executor.alone(), slots.rows(), static_cast<int>(slots.count),
                     WantedSlots{slots.view(), values, wanted});
}

Buffer<Index> countsFrom(const Executor& executor, const Buffer<Index>& counts, Index least) {
  const auto flags = executor.allocate<std::uint8_t>(counts.size());
  forEach(executor, counts.size(), MarkCountsFrom{counts.data(), least, flags.data()});
  return positionsOfOnes(executor, flags);
}

Array withGaps(const Executor& executor, const Array& values, const Buffer<Index>& counts) {
  if (isFloat(values.type())) return values;
  const auto validBits = executor.allocate<std::uint8_t>(divideUp(counts.size(), 8));
  forEach(executor, validBits.size(), PackOccupied{counts.data(), counts.size(), validBits.data()});
  return {values.type(), values.bytes(), validBits, values.rescale()};
}

Buffer<std::uint8_t> markComplete(const Executor& executor, const std::vector<Column>& keys, Index rows) {
  auto flags = executor.filled<std::uint8_t>(rows, 1);
  for (const Column& key : keys) forEach(executor, rows, ClearMissing{key.values.view(), flags.data()});
  return flags;
}

}  // namespace warplens::groupby
