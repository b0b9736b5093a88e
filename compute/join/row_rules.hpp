// The rules that turn matches into the rows of a join.
#pragma once

#include "compute/core/batch.hpp"

namespace warplens::joining {

struct MarkByMatch {
  const int* slots;
  bool matched;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index row) const { flags[row] = (slots[row] != nowhere) == matched ? 1 : 0; }
};

struct MarkUnseenRows {
  ArrayView keyOfRow;
  const std::uint8_t* isSeen;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index row) const {
    flags[row] = isSeen[keyOfRow.stored<Index>(row)] == 0 ? 1 : 0;
  }
};

/// Gives the number of the result's rows that come from each of the first table's.
struct Copies {
  const int* slots;
  const int* keyAt;
  const Index* counts;
  Index ofUnmatched;

  WARPLENS_HD Index operator[](Index row) const {
    return slots[row] == nowhere ? ofUnmatched : counts[keyAt[slots[row]]];
  }
};

/// It may be beyond 64 bits.
struct WideCount {
  Int128 count = 0;

  WARPLENS_HD void merge(const WideCount& other) { count += other.count; }
};

struct SumCopies {
  using Value = WideCount;

  Copies copies;

  WARPLENS_HD void operator()(Index row, WideCount& total) const { total.count += copies[row]; }
};

struct WriteCopies {
  Copies copies;
  Index* counts;

  WARPLENS_HD void operator()(Index row) const { counts[row] = copies[row]; }
};

/// Each row of the result searches for its own source, so that a key with very many matches holds nothing up.
struct PairRows {
  Copies copies;
  /// It has the result's first row for each of the first table's `size` rows.
  const Index* offsets;
  Index size;
  /// These are the other table's rows in the order of their keys, and where each key starts among them.
  const Index* rowsByKey;
  const Index* starts;
  Index* rows;
  Index* otherRows;

  WARPLENS_HD void operator()(Index i) const {
    const Index row = countAtMost(offsets, size, i) - 1;
    const int slot = copies.slots[row];
    rows[i] = row;
    otherRows[i] = slot == nowhere ? nowhere : rowsByKey[starts[copies.keyAt[slot]] + i - offsets[row]];
  }
};

}  // namespace warplens::joining
