// A cuckoo hash table of distinct keys. A key has two places, so a lookup is two loads at most, with no loop.
#pragma once

#include "compute/core/atomic.hpp"
#include "compute/core/batch.hpp"
#include "compute/core/sort_keys.hpp"
#include "compute/groupby/slots.hpp"

namespace warplens::joining {

/// No two words give the same.
WARPLENS_HD inline std::uint64_t mixBits(std::uint64_t word) {
  word = (word ^ word >> 32) * 0xD6E8FEB86659FD93;
  return (word ^ word >> 32) * 0xD6E8FEB86659FD93;
}

/// It has key columns of one length. A single key is its own word, and several are hashed into one.
struct KeysView {
  ArrayView first;
  const ArrayView* others = nullptr;
  int otherCount = 0;

  /// Clears the bit of each row that lacks a key.
  WARPLENS_HD Batch<std::uint64_t> wordsOf(Index batch, std::uint64_t seed, RowBits& present) const {
    present = rowsOf(batch, first.size);
    Batch<std::uint64_t> words = load(first, batch, present);
    for (int key = 0; key < otherCount; ++key) {
      const Batch<std::uint64_t> next = load(others[key], batch, present);
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) words[row] = mixBits(words[row] + seed) + next[row];
    }
    return words;
  }

  /// If two rows have the same word and the same other keys, their first keys are equal too.
  [[nodiscard]] WARPLENS_HD bool othersEqual(Index row, const KeysView& keys, Index keysRow) const {
    for (int key = 0; key < otherCount; ++key) {
      if (SortKeys{others[key]}[row] != SortKeys{keys.others[key]}[keysRow]) return false;
    }
    return true;
  }

 private:
  WARPLENS_HD static Batch<std::uint64_t> load(const ArrayView& values, Index batch, RowBits& present) {
    if (values.validBits != nullptr) present &= values.validBits[batch];
    return visitScalar(values.type, [&](auto zero) {
      const auto stored = loadPacket(values.typed<decltype(zero)>(), batch, values.size);
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row)
        present &= groupby::isNan(stored[row]) ? ~(1U << row) : allRows;
      return mapBatch(stored, [](auto number) { return toSortKey(number); });
    });
  }
};

/// A place tells the top three bits of a hash, so an entry has room for the other 61 and for three flags. It
/// is then half the size of a key with its row, and more of the table stays in the cache.
struct HashPlaces {
  static constexpr std::uint64_t seen = 1;
  static constexpr std::uint64_t secondChoice = 2;
  static constexpr std::uint64_t occupied = 4;

  struct Place {
    int slot;
    std::uint64_t entry;
  };

  /// It is a multiple of 8.
  std::uint32_t count = 0;
  std::uint64_t seed = 0;

  [[nodiscard]] WARPLENS_HD Place of(std::uint64_t word, bool isSecond) const {
    const std::uint64_t hash = mixBits(isSecond ? word * 0x9E3779B97F4A7C15 - seed : word + seed);
    return {static_cast<int>((hash >> 32) * count >> 32),
            hash << 3 | occupied | (isSecond ? secondChoice : 0)};
  }
};

struct FindWords {
  KeysView keys;
  std::uint64_t seed;
  std::uint64_t* words;
  std::uint8_t* validBits;

  WARPLENS_HD void operator()(Index batch) const {
    RowBits present = 0;
    storePacket(words, batch, keys.first.size, keys.wordsOf(batch, seed, present));
    validBits[batch] = static_cast<std::uint8_t>(present);
  }
};

struct Tally {
  Index count = 0;

  WARPLENS_HD void merge(const Tally& other) { count += other.count; }
};

/// Counts the keys that find no place.
struct InsertKeys {
  using Value = Tally;

  ArrayView words;
  HashPlaces places;
  int* keyAt;

  WARPLENS_HD void operator()(Index key, Tally& homeless) const {
    if (!words.isValid(key)) return;
    constexpr int mostEvictions = 200;
    auto moving = static_cast<int>(key);
    int slot = nowhere;
    for (int evictions = 0; evictions < mostEvictions; ++evictions) {
      const std::uint64_t word = words.typed<std::uint64_t>()[moving];
      slot = places.of(word, slot == places.of(word, false).slot).slot;
      moving = AtomicRef<int>(keyAt[slot]).exchange(moving, relaxed);
      if (moving == nowhere) return;
    }
    ++homeless.count;
  }
};

struct WriteEntries {
  const std::uint64_t* words;
  HashPlaces places;
  const int* keyAt;
  std::uint64_t* entries;

  WARPLENS_HD void operator()(Index slot) const {
    if (keyAt[slot] == nowhere) {
      entries[slot] = 0;
      return;
    }
    const std::uint64_t word = words[keyAt[slot]];
    entries[slot] = places.of(word, slot != places.of(word, false).slot).entry;
  }
};

/// Writes the slot of each row's key, or `nowhere`, and counts those that have one.
struct LookUp {
  using Value = Tally;

  KeysView rows;
  KeysView distinct;
  HashPlaces places;
  const int* keyAt;
  std::uint64_t* entries;
  int* slots;

  [[nodiscard]] WARPLENS_HD bool isUsual() const { return rows.otherCount == 0; }

  WARPLENS_HD void operator()(Index batch, Tally& matched) const {
    RowBits present = 0;
    const Batch<std::uint64_t> words = rows.wordsOf(batch, places.seed, present);
    Batch<int> found = allNowhere();
    RowBits left = probe(batch, words, present, false, found);
    if (left != 0) left = probe(batch, words, left, true, found);
    storePacket(slots, batch, rows.first.size, found);
    matched.count += countBits(present & ~left);
  }

 private:
  /// Gives the rows that are still not found. All the loads come first, so that they overlap.
  WARPLENS_HD RowBits probe(Index batch, const Batch<std::uint64_t>& words, RowBits wanted, bool isSecond,
                            Batch<int>& found) const {
    Batch<int> slotOf;
    Batch<std::uint64_t> difference;
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      const HashPlaces::Place place = places.of(words[row], isSecond);
      slotOf[row] = place.slot;
      difference[row] = (hasRow(wanted, row) ? read(place.slot) : 0) ^ place.entry;
    }
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      const int slot = slotOf[row];
      if (difference[row] > HashPlaces::seen) continue;
      if (rows.otherCount > 0 && !rows.othersEqual(batch * batchSize + row, distinct, keyAt[slot])) continue;
      if (difference[row] == 0) AtomicRef<std::uint64_t>(entries[slot]).fetch_or(HashPlaces::seen, relaxed);
      found[row] = slot;
      wanted &= ~(1U << row);
    }
    return wanted;
  }

  [[nodiscard]] WARPLENS_HD std::uint64_t read(int slot) const {
#ifdef __CUDA_ARCH__
    // An atomic load would pass by the nearest cache, and a stale entry is only marked once more.
    return entries[slot];
#else
    return AtomicRef<std::uint64_t>(entries[slot]).load(relaxed);
#endif
  }
};

struct MarkSeenKeys {
  const std::uint64_t* entries;
  const int* keyAt;
  std::uint8_t* isSeen;

  WARPLENS_HD void operator()(Index slot) const {
    if ((entries[slot] & HashPlaces::seen) != 0) isSeen[keyAt[slot]] = 1;
  }
};

}  // namespace warplens::joining
