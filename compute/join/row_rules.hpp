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
  ArrayView timesSeen;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index row) const {
    flags[row] = timesSeen.stored<Index>(keyOfRow.stored<Index>(row)) == 0 ? 1 : 0;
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

/// Writes each row's number of copies, and where its matches start.
struct WriteCopies {
  Copies copies;
  const Index* startOfKey;
  Index* counts;
  Index* starts;

  WARPLENS_HD void operator()(Index row) const {
    const int slot = copies.slots[row];
    counts[row] = copies[row];
    starts[row] = slot == nowhere ? nowhere : startOfKey[copies.keyAt[slot]];
  }
};

/// Each row of the result searches for its own source, so that a key with very many matches holds nothing up.
struct PairRows {
  /// These have, for each of `size` sources, the result's first row and the place of its first match.
  const Index* offsets;
  const Index* starts;
  Index size;
  /// It is the first of the result's rows that this rank makes.
  Index first;
  Index* rows;
  /// A place is among the other table's rows in the order of their keys.
  Index* places;

  WARPLENS_HD void operator()(Index i) const {
    const Index row = countAtMost(offsets, size, first + i) - 1;
    rows[i] = row;
    places[i] = starts[row] == nowhere ? nowhere : starts[row] + first + i - offsets[row];
  }
};

/// Puts the first row in the place of each gap, and gives the positions that bring the gaps back.
struct SeparateGaps {
  const Index* rows;
  Index* present;
  Index* positions;

  WARPLENS_HD void operator()(Index i) const {
    present[i] = rows[i] == nowhere ? 0 : rows[i];
    positions[i] = rows[i] == nowhere ? nowhere : i;
  }
};

}  // namespace warplens::joining
