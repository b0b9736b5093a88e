#pragma once

#include <tuple>

#include "compute/groupby/slots.hpp"

namespace warplens::groupby {

/// Gives the slots of the rows that have a wanted value. With no values, every row is wanted.
struct WantedSlots {
  SlotView slots;
  ArrayView values;
  Wanted wanted = Wanted::present;

  auto rowInputs() { return std::tie(slots.ids, slots.filter, values); }

  WARPLENS_HD Batch<int> operator()(Index batch) const {
    Batch<int> found = slots(batch);
    if (values.data == nullptr) return found;
    const Batch<int> counts =
        convertBatch(values, batch, 0, [&](auto stored) { return wants(stored) ? 1 : 0; });
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) found[row] = counts[row] != 0 ? found[row] : nowhere;
    return found;
  }

 private:
  template <class T>
  [[nodiscard]] WARPLENS_HD bool wants(T stored) const {
    if constexpr (std::is_floating_point_v<T>) {
      constexpr T endless = std::numeric_limits<T>::infinity();
      if (wanted != Wanted::present) return stored == (wanted == Wanted::plusInfinity ? endless : -endless);
    }
    return !isNan(stored);
  }
};

struct CrossSlots {
  SlotView major;
  SlotView minor;
  int minorCount;
  int* crossed;

  WARPLENS_HD void operator()(Index batch) const {
    Batch<int> slots = major(batch);
    const Batch<int> minors = minor(batch);
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) slots[row] = slots[row] * minorCount + minors[row];
    storePacket(crossed, batch, major.ids.size, slots);
  }
};

/// It is one key's share of a crossed slot.
struct KeyDigit {
  std::uint64_t lowest = 0;
  Index count = 1;
  bool hasMissing = false;
  Index stride = 1;
};

struct DecodeKeys {
  KeyDigit digit;
  const Index* slots;
  ArrayWriter keys;
  Index* isPresent;

  WARPLENS_HD void operator()(Index i) const {
    const Index code = slots[i] / digit.stride % digit.count;
    const bool isMissing = digit.hasMissing && code == digit.count - 1;
    if (digit.hasMissing) isPresent[i] = isMissing ? 0 : 1;
    if (isMissing && isFloat(keys.type)) {
      keys.set(i, notANumber);
    } else {
      keys.set(i, isMissing ? 0 : static_cast<Index>(digit.lowest + code));
    }
  }
};

struct MarkCountsFrom {
  const Index* counts;
  Index least;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index i) const { flags[i] = counts[i] >= least ? 1 : 0; }
};

struct PackOccupied {
  const Index* counts;
  Index size;
  std::uint8_t* validBits;

  WARPLENS_HD void operator()(Index byte) const {
    validBits[byte] = packValidByte(byte, size, [&](Index slot) { return counts[slot] > 0; });
  }
};

struct ClearMissing {
  ArrayView values;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index row) const {
    if (values.isMissing(row)) flags[row] = 0;
  }
};

struct NumberOccupied {
  const Index* occupied;
  int* groupOfSlot;

  WARPLENS_HD void operator()(Index group) const { groupOfSlot[occupied[group]] = static_cast<int>(group); }
};

struct Renumber {
  SlotView slots;
  const int* groupOfSlot;
  ArrayWriter ids;

  WARPLENS_HD void operator()(Index batch) const {
    const Batch<int> groups =
        mapBatch(slots(batch), [&](int slot) { return slot == nowhere ? 0 : groupOfSlot[slot]; });
    if (ids.type == ScalarType::uint8) {
      storePacket(static_cast<std::uint8_t*>(ids.data), batch, slots.ids.size,
                  mapBatch(groups, [](int group) { return static_cast<std::uint8_t>(group); }));
    } else {
      storePacket(static_cast<int*>(ids.data), batch, slots.ids.size, groups);
    }
  }
};

/// A brush reads the ids at every move, so those of few groups take a byte.
inline ScalarType idTypeFor(Index groups) {
  return groups <= 256 ? ScalarType::uint8 : ScalarType::int32;
}

struct CountUp {
  Index first;
  Index* numbers;
  Index step = 1;

  WARPLENS_HD void operator()(Index i) const { numbers[i] = first + i * step; }
};

}  // namespace warplens::groupby
