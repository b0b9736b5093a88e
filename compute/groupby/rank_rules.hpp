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

/// It has values' keys with their slots. If both fit one word, the slot lies above the key, and `slots` is
/// empty.
struct RankedView {
  SortKeys code;
  int keyBits = 0;
  WordsView keys;
  WordsView slots;
  bool isPacked = false;

  [[nodiscard]] WARPLENS_HD int slotAt(Index i) const {
    return static_cast<int>(isPacked ? keys.get(i) >> keyBits : slots.get(i));
  }

  template <class As>
  [[nodiscard]] WARPLENS_HD As storedAt(Index i) const {
    const std::uint64_t key = isPacked ? keys.get(i) & ((std::uint64_t{1} << keyBits) - 1) : keys.get(i);
    return visitScalar(code.values.type, [&](auto zero) {
      return static_cast<As>(fromSortKey<decltype(zero)>(key + code.lowest));
    });
  }
};

struct KeyBySlot {
  SlotView slots;
  /// It is null if all rows are wanted.
  const Index* rows;
  RankedView ranked;

  WARPLENS_HD void operator()(Index i) const {
    const Index row = rows != nullptr ? rows[i] : i;
    const auto slot = static_cast<std::uint64_t>(slots.at(row));
    ranked.keys.set(i, ranked.code[row] | (ranked.isPacked ? slot << ranked.keyBits : 0));
    if (!ranked.isPacked) ranked.slots.set(i, slot);
  }
};

struct CopyWords {
  WordsView from;
  WordsView to;

  WARPLENS_HD void operator()(Index i) const { to.set(i, from.get(i)); }
};

struct Interpolate {
  RankedView ranked;
  const Index* starts;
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
    const double place = share * static_cast<double>(counts[slot] - 1);
    const double part = place - std::floor(place);
    const Index below = starts[slot] + static_cast<Index>(place);
    const Index above = below + (part > 0 ? 1 : 0);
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

/// Counts the new values in a run of sorted ones, and adds each slot's count at once.
struct CountNewValues {
  static constexpr Index run = 64;

  RankedView ranked;
  Index size;
  Index* counts;

  WARPLENS_HD void operator()(Index number) const {
    const Index end = std::min(size, (number + 1) * run);
    Index found = 0;
    for (Index i = number * run; i < end; ++i) {
      const int slot = ranked.slotAt(i);
      if (i == 0 || ranked.keys.get(i) != ranked.keys.get(i - 1) || slot != ranked.slotAt(i - 1)) ++found;
      if (found > 0 && (i + 1 == end || ranked.slotAt(i + 1) != slot)) {
        addTo(counts[slot], found);
        found = 0;
      }
    }
  }
};

}  // namespace warplens::groupby
