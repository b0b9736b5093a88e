// Slots are groups before the empty ones are dropped, so that a narrow key is its own slot and needs no pass.
// They are those of one rank's rows, so only what has to do with homes is collective.
#pragma once

#include <functional>

#include "compute/groupby/groupby.hpp"

namespace warplens::groupby {

/// Gives a whole number of any type in two's complement.
template <class T>
WARPLENS_HD std::uint64_t wholeBits(T number) {
  using Whole = std::conditional_t<std::is_floating_point_v<T>, Index, T>;
  return static_cast<std::uint64_t>(static_cast<Whole>(number));
}

struct SlotView {
  ArrayView ids;
  std::uint64_t lowest = 0;
  int slotOfMissing = 0;
  RowFilter filter;

  /// A row that the filter drops is `nowhere`.
  WARPLENS_HD Batch<int> operator()(Index batch) const {
    Batch<int> slots = convertBatch(ids, batch, slotOfMissing, [&](auto id) { return slotOf(id); });
    if (const RowBits kept = filter.keptOf(batch, ids.size); kept != allRows) {
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) slots[row] = hasRow(kept, row) ? slots[row] : nowhere;
    }
    return slots;
  }

  /// This ignores the filter.
  [[nodiscard]] WARPLENS_HD int at(Index row) const {
    if (!ids.isValid(row)) return slotOfMissing;
    return visitScalar(ids.type, [&](auto zero) { return slotOf(ids.typed<decltype(zero)>()[row]); });
  }

 private:
  template <class T>
  [[nodiscard]] WARPLENS_HD int slotOf(T id) const {
    return isNan(id) ? slotOfMissing : static_cast<int>(wholeBits(id) - lowest);
  }
};

inline constexpr Index mostSlots = std::numeric_limits<int>::max() - 3;

/// A row's slot is its id less the lowest, or the last slot if its id is missing.
struct Slots {
  Array ids;
  Index count = 0;
  std::uint64_t lowest = 0;
  RowFilter filter;

  [[nodiscard]] Index rows() const { return ids.size(); }
  [[nodiscard]] SlotView view() const { return {ids.view(), lowest, static_cast<int>(count - 1), filter}; }
};

/// Gives the entries that come to this rank from all, with a slot for each of its own groups.
inline Slots arrivalsAt(const Homes& homes) {
  return {Array(homes.groupOfArrival()), homes.own().size(), static_cast<std::uint64_t>(homes.own().begin)};
}

/// These slots are in the order of their keys.
struct KeyedSlots {
  Slots slots;
  /// Gives the keys of the listed slots. It is empty if the keys were sorted, which leaves no slot empty.
  std::function<Table(const Buffer<Index>&)> keysAt;
  /// Only sorted keys have these.
  Table keys;
};

KeyedSlots slotsOf(const Executor& executor, const Table& keys, Index rows);

/// Groups rows whose keys are too wide, or too many, to index a table.
Grouping groupBySorting(const Executor& executor, const Table& keys, Index rows);

/// Merges the groups of this rank's rows with those of the other ranks, and finds each a home.
Grouping mergeGroups(const Executor& executor, Table keys, const Array& ids, Index count);

/// Gives `count` numbers from `first` on, `step` apart.
Buffer<Index> countUp(const Executor& executor, Index first, Index count, Index step = 1);

/// Gives a slot for each pair of slots, in the order of the first and then the second. They must be few
/// enough.
Slots crossSlots(const Executor& executor, const Slots& major, const Slots& minor);

/// It says which of a column's values count.
enum class Wanted : std::uint8_t { present, plusInfinity, minusInfinity };

/// Counts the rows of each slot or, if there are `values`, those that have a wanted one.
Buffer<Index> countBySlot(const Executor& executor, const Slots& slots, const ArrayView& values = {},
                          Wanted wanted = Wanted::present);

/// Gives the positions of the counts that are at least `least`.
Buffer<Index> countsFrom(const Executor& executor, const Buffer<Index>& counts, Index least);

/// Gives the values with those of the empty slots missing. Floats must be NaN there already.
Array withGaps(const Executor& executor, const Array& values, const Buffer<Index>& counts);

/// Gives 1 for each row that has all of its keys, and else 0.
Buffer<std::uint8_t> markComplete(const Executor& executor, const std::vector<Column>& keys, Index rows);

/// Gives a column for each measure, with a row for each group whose home is this rank. `rowCounts` are those
/// of the slots. They spare a pass, and may be empty.
std::vector<Column> measureGroups(const Executor& executor, const Slots& slots, const Homes& homes,
                                  const std::vector<Measure>& measures, Buffer<Index> rowCounts = {});

/// Does the same for this rank's rows alone, with a row for each slot.
std::vector<Column> measureSlots(const Executor& executor, const Slots& slots,
                                 const std::vector<Measure>& measures, Buffer<Index> rowCounts = {});

/// Throws ParameterError for `parameter` if a column has no such statistic.
void checkMeasures(const std::vector<Measure>& measures, const std::string& parameter = "measures");

}  // namespace warplens::groupby
