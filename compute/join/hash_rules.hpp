// A cuckoo hash table of distinct keys. A key may lie in two buckets of two slots, so a lookup is one load
// nine times in ten, and never more than two.
#pragma once

#include "compute/core/atomic.hpp"
#include "compute/core/sort_keys.hpp"
#include "compute/groupby/slots.hpp"

namespace warplens::joining {

/// No two words give the same.
WARPLENS_HD inline std::uint64_t mixBits(std::uint64_t word) {
  word = (word ^ word >> 32) * 0xD6E8FEB86659FD93;
  return (word ^ word >> 32) * 0xD6E8FEB86659FD93;
}

/// It has key columns of one length. A single key is its own word, and several are hashed into one. Rows are
/// taken four at a time: with eight, the loads of wide keys would compete with the table's for the cache.
struct KeysView {
  ArrayView first;
  const ArrayView* others = nullptr;
  int otherCount = 0;

  /// Sets `present` to the rows that have every key.
  WARPLENS_HD Quad<std::uint64_t> wordsOf(Index quad, std::uint64_t seed, RowBits& present) const {
    present = rowsOf<quadSize>(quad, first.size);
    Quad<std::uint64_t> words = load(first, quad, present);
    for (int key = 0; key < otherCount; ++key) {
      const Quad<std::uint64_t> next = load(others[key], quad, present);
      WARPLENS_UNROLL
      for (int row = 0; row < quadSize; ++row) words[row] = mixBits(words[row] + seed) + next[row];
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
  WARPLENS_HD static Quad<std::uint64_t> load(const ArrayView& values, Index quad, RowBits& present) {
    if (values.validBits != nullptr) present &= validRowsOf<quadSize>(values, quad);
    return visitScalar(values.type, [&](auto zero) {
      const auto stored = loadPacket<quadSize>(values.typed<decltype(zero)>(), quad, values.size);
      Quad<std::uint64_t> words;
      WARPLENS_UNROLL
      for (int row = 0; row < quadSize; ++row) {
        present &= isNan(stored[row]) ? ~(1U << row) : allRows;
        words[row] = toSortKey(stored[row]);
      }
      return words;
    });
  }
};

/// A bucket tells the top three bits of a hash, so an entry has room for the other 61 and for three flags. It
/// is then half the size of a key with its row, and more of the table stays in the cache.
struct HashPlaces {
  static constexpr std::uint64_t seen = 1;
  static constexpr std::uint64_t secondChoice = 2;
  static constexpr std::uint64_t occupied = 4;

  struct Place {
    /// It is the first of the bucket's two.
    int slot;
    std::uint64_t entry;
  };

  /// Their number is a multiple of 8.
  std::uint32_t buckets = 0;
  std::uint64_t seed = 0;

  [[nodiscard]] Index slots() const { return 2 * Index{buckets}; }

  [[nodiscard]] WARPLENS_HD Place of(std::uint64_t word, bool isSecond) const {
    const std::uint64_t hash = mixBits(isSecond ? word * 0x9E3779B97F4A7C15 - seed : word + seed);
    return {2 * static_cast<int>((hash >> 32) * buckets >> 32),
            hash << 3 | occupied | (isSecond ? secondChoice : 0)};
  }
};

struct FindWords {
  KeysView keys;
  std::uint64_t seed;
  std::uint64_t* words;
  /// It has the RowBits of each quad.
  std::uint8_t* present;

  WARPLENS_HD void operator()(Index quad) const {
    RowBits rows = 0;
    storePacket(words, quad, keys.first.size, keys.wordsOf(quad, seed, rows));
    present[quad] = static_cast<std::uint8_t>(rows);
  }
};

/// Gives equal keys the same rank. A row that lacks a key matches nothing, and stays on its own.
struct ChooseRanks {
  KeysView keys;
  int own;
  int count;
  std::uint32_t* ranks;

  WARPLENS_HD void operator()(Index quad) const {
    RowBits present = 0;
    const Quad<std::uint64_t> words = keys.wordsOf(quad, 0, present);
    Quad<std::uint32_t> chosen;
    WARPLENS_UNROLL
    for (int row = 0; row < quadSize; ++row) {
      chosen[row] =
          static_cast<std::uint32_t>(hasRow(present, row) ? (mixBits(words[row]) >> 32) * count >> 32 : own);
    }
    storePacket(ranks, quad, keys.first.size, chosen);
  }
};

struct KeyCount {
  Index count = 0;

  WARPLENS_HD void merge(const KeyCount& other) { count += other.count; }
};

/// Counts the keys that find no place.
struct InsertKeys {
  using Value = KeyCount;

  const std::uint64_t* words;
  const std::uint8_t* present;
  HashPlaces places;
  int* keyAt;

  WARPLENS_HD void operator()(Index key, KeyCount& homeless) const {
    if (!hasRow(present[key / quadSize], static_cast<int>(key % quadSize))) return;
    constexpr int mostMoves = 200;
    auto moving = static_cast<int>(key);
    int slot = nowhere;
    for (int move = 0; move < mostMoves; ++move) {
      const std::uint64_t word = words[moving];
      slot = places.of(word, slot == places.of(word, false).slot).slot;
      if (claim(slot, moving) || claim(slot + 1, moving)) return;
      // A key is evicted only when both buckets are full, so that most stay in their first.
      if (move > 0)
        moving = AtomicRef<int>(keyAt[slot + (mixBits(word + move) >> 63)]).exchange(moving, relaxed);
    }
    ++homeless.count;
  }

 private:
  [[nodiscard]] WARPLENS_HD bool claim(int slot, int key) const {
    int empty = nowhere;
    return AtomicRef<int>(keyAt[slot]).compare_exchange_strong(empty, key, relaxed);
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
    entries[slot] = places.of(word, slot / 2 * 2 != places.of(word, false).slot).entry;
  }
};

/// Writes the slot of each row's key, or `nowhere`, and counts those that have one.
struct LookUp {
  using Value = KeyCount;
  static constexpr bool boundByMemory = true;

  KeysView rows;
  KeysView distinct;
  HashPlaces places;
  const int* keyAt;
  std::uint64_t* entries;
  int* slots;

  WARPLENS_HD void usualCase(const auto& expect) { expect(rows.otherCount, 0); }

  WARPLENS_HD void operator()(Index quad, KeyCount& matched) const {
    RowBits present = 0;
    const Quad<std::uint64_t> words = rows.wordsOf(quad, places.seed, present);
    Quad<int> found{nowhere, nowhere, nowhere, nowhere};
    RowBits left = probe(quad, words, present, false, found);
    if (left != 0) left = probe(quad, words, left, true, found);
    storePacket(slots, quad, rows.first.size, found);
    matched.count += countBits(present & ~left);
  }

 private:
  using Bucket = Packet<std::uint64_t, 2>;

  /// Gives the rows that are still not found. All the loads come first, so that they overlap.
  WARPLENS_HD RowBits probe(Index quad, const Quad<std::uint64_t>& words, RowBits wanted, bool isSecond,
                            Quad<int>& found) const {
    Quad<HashPlaces::Place> placeOf;
    Quad<Bucket> buckets;
    WARPLENS_UNROLL
    for (int row = 0; row < quadSize; ++row) {
      placeOf[row] = places.of(words[row], isSecond);
      buckets[row] = hasRow(wanted, row) ? read(placeOf[row].slot) : Bucket{};
    }
    WARPLENS_UNROLL
    for (int row = 0; row < quadSize; ++row) {
      const auto [first, entry] = placeOf[row];
      const int way = holds(first, buckets[row][0] ^ entry, quad * quadSize + row) ? 0 : 1;
      const std::uint64_t difference = (way == 0 ? buckets[row][0] : buckets[row][1]) ^ entry;
      if (!holds(first + way, difference, quad * quadSize + row)) continue;
      if (difference == 0) AtomicRef<std::uint64_t>(entries[first + way]).fetch_or(HashPlaces::seen, relaxed);
      found[row] = first + way;
      wanted &= ~(1U << row);
    }
    return wanted;
  }

  /// `difference` has the bits in which the slot's entry and the row's differ.
  [[nodiscard]] WARPLENS_HD bool holds(int slot, std::uint64_t difference, Index row) const {
    return difference <= HashPlaces::seen &&
           (rows.otherCount == 0 || rows.othersEqual(row, distinct, keyAt[slot]));
  }

  [[nodiscard]] WARPLENS_HD Bucket read(int slot) const {
#ifdef __CUDA_ARCH__
    // An atomic load would pass by the nearest cache, and a stale entry is only marked once more.
    return *reinterpret_cast<const Bucket*>(entries + slot);
#else
    return {AtomicRef<std::uint64_t>(entries[slot]).load(relaxed),
            AtomicRef<std::uint64_t>(entries[slot + 1]).load(relaxed)};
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
