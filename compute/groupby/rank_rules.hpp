// The rules of the statistics that pick values by their order.
#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/core/sort_keys.hpp"
#include "compute/groupby/slot_rules.hpp"

namespace warplens::groupby {

WARPLENS_HD inline bool picksByRow(Statistic statistic) {
  return statistic == Statistic::first || statistic == Statistic::last;
}

/// The greatest of some words is the least of their complements.
WARPLENS_HD inline std::uint64_t flipFor(Statistic statistic) {
  return statistic == Statistic::max || statistic == Statistic::last ? ~std::uint64_t{0} : 0;
}

struct LowerToExtremes {
  WantedSlots present;
  Statistic statistic;

  template <class Cells>
  WARPLENS_HD void operator()(Index number, const Cells& cells) const {
    // The last rows are taken first, so that few others need to write.
    const Index batch =
        statistic == Statistic::last ? batchesOf(present.slots.ids.size) - 1 - number : number;
    const Batch<int> slots = present(batch);
    Batch<std::uint64_t> words;
    if (picksByRow(statistic)) {
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) words[row] = batch * batchSize + row;
    } else {
      words = convertBatch(present.values, batch, std::uint64_t{0},
                           [](auto stored) { return toSortKey(stored); });
    }
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      if (slots[row] != nowhere) cells.lower(slots[row], words[row] ^ flipFor(statistic));
    }
  }
};

struct PickExtremes {
  ArrayView values;
  Statistic statistic;
  const std::uint64_t* least;
  const Index* counts;
  void* picked;

  WARPLENS_HD void operator()(Index slot) const {
    const std::uint64_t word = least[slot] ^ flipFor(statistic);
    visitScalar(values.type, [&](auto zero) {
      using T = decltype(zero);
      T value = std::numeric_limits<T>::quiet_NaN();  // That of an integer is 0.
      if (counts[slot] > 0) value = picksByRow(statistic) ? values.typed<T>()[word] : fromSortKey<T>(word);
      static_cast<T*>(picked)[slot] = value;
    });
  }
};

struct MarkWanted {
  WantedSlots present;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index batch) const {
    storePacket(flags, batch, present.slots.ids.size, mapBatch(present(batch), [](int slot) {
                  return static_cast<std::uint8_t>(slot != nowhere);
                }));
  }
};

/// By default it is none, and so differs from all.
struct RankedValue {
  Index group = -1;
  std::uint64_t key = 0;
};

/// It has values' keys with their groups. If both fit one word, the group lies above the key, and `groups` is
/// empty.
struct RankedView {
  SortKeys code;
  int keyBits = 0;
  WordsView keys;
  WordsView groups;
  bool isPacked = false;

  [[nodiscard]] WARPLENS_HD RankedValue at(Index i) const {
    const std::uint64_t key = keys.get(i);
    return {static_cast<Index>(isPacked ? key >> keyBits : groups.get(i)), key};
  }

  template <class As>
  [[nodiscard]] WARPLENS_HD As storedAt(Index i) const {
    const std::uint64_t key = isPacked ? keys.get(i) & ((std::uint64_t{1} << keyBits) - 1) : keys.get(i);
    return visitScalar(code.values.type, [&](auto zero) {
      return static_cast<As>(fromSortKey<decltype(zero)>(key + code.lowest));
    });
  }
};

struct KeyByGroup {
  SlotView slots;
  /// It is null if the slots are the groups.
  const Index* groupOfSlot;
  /// It is null if all rows are wanted.
  const Index* rows;
  RankedView ranked;

  WARPLENS_HD void operator()(Index i) const {
    const Index row = rows != nullptr ? rows[i] : i;
    const Index slot = slots.at(row);
    const auto group = static_cast<std::uint64_t>(groupOfSlot != nullptr ? groupOfSlot[slot] : slot);
    ranked.keys.set(i, ranked.code[row] | (ranked.isPacked ? group << ranked.keyBits : 0));
    if (!ranked.isPacked) ranked.groups.set(i, group);
  }
};

/// Gives the place of a quantile among that many sorted values.
WARPLENS_HD inline double placeOfShare(double share, Index count) {
  return share * static_cast<double>(count - 1);
}

/// Gives the places, among the sorted values of all ranks, of the two that each group's quantile lies
/// between.
struct FindNeighbors {
  const Index* starts;
  const Index* counts;
  double share;
  Index first;
  Index total;
  Index* places;

  WARPLENS_HD void operator()(Index group) const {
    const double place = counts[group] > 0 ? placeOfShare(share, counts[group]) : 0;
    // An empty group needs none, but must name places that exist.
    const Index below = std::min(first + starts[group] + static_cast<Index>(place), total - 1);
    places[2 * group] = below;
    places[2 * group + 1] = below + (place > std::floor(place) ? 1 : 0);
  }
};

struct Interpolate {
  /// It has the two neighbours of each group's quantile.
  RankedView ranked;
  const Index* counts;
  double share;
  /// It is 0 unless the results are ticks.
  Index ticksPerUnit;
  ArrayWriter results;

  WARPLENS_HD void operator()(Index slot) const {
    if (counts[slot] == 0) {
      results.set(slot, ticksPerUnit > 0 ? 0 : notANumber);
      return;
    }
    const double place = placeOfShare(share, counts[slot]);
    const double part = place - std::floor(place);
    const Index below = 2 * slot;
    const Index above = below + 1;
    if (ticksPerUnit > 0) {
      const auto low = static_cast<std::uint64_t>(ranked.storedAt<Index>(below) * ticksPerUnit);
      const auto high = static_cast<std::uint64_t>(ranked.storedAt<Index>(above) * ticksPerUnit);
      const double step = std::round(static_cast<double>(high - low) * part);
      results.set(slot, static_cast<Index>(low + static_cast<std::uint64_t>(step)));
    } else {
      const Rescale rescale = ranked.code.values.rescale;
      results.set(slot, between(rescale(ranked.storedAt<double>(below)),
                                rescale(ranked.storedAt<double>(above)), part));
    }
  }

 private:
  /// This is NumPy's formula, unless the gap is beyond float64.
  WARPLENS_HD static double between(double low, double high, double part) {
    if (low == high) return low;
    const double gap = high - low;
    if (!std::isinf(gap)) return part < 0.5 ? low + gap * part : high - gap * (1 - part);
    return std::isinf(low) && std::isinf(high) ? notANumber : low * (1 - part) + high * part;
  }
};

/// Counts the new values in a run of sorted ones, and adds each group's count at once.
struct CountNewValues {
  static constexpr Index run = 64;

  RankedView ranked;
  Index size;
  /// It is the last value of the rank before this one.
  RankedValue before;
  Index firstGroup;
  Index* counts;

  WARPLENS_HD void operator()(Index number) const {
    const Index end = std::min(size, (number + 1) * run);
    RankedValue previous = number == 0 ? before : ranked.at(number * run - 1);
    Index found = 0;
    for (Index i = number * run; i < end; ++i) {
      const RankedValue value = ranked.at(i);
      if (value.key != previous.key || value.group != previous.group) ++found;
      previous = value;
      if (found > 0 && (i + 1 == end || ranked.at(i + 1).group != value.group)) {
        addTo(counts[value.group - firstGroup], found);
        found = 0;
      }
    }
  }
};

}  // namespace warplens::groupby
