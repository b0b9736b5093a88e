#pragma once

#include <cmath>

#include "compute/backend/primitives.hpp"
#include "compute/core/array.hpp"

namespace warplens::pairs {

/// Ids as their distance above the lowest one, which takes no more bits than their range needs.
struct IdView {
  ArrayView values;
  std::uint64_t lowest = 0;
  int bits = 0;

  [[nodiscard]] WARPLENS_HD bool isMissing(Index row) const { return values.isMissing(row); }

  WARPLENS_HD std::uint64_t operator[](Index row) const {
    return static_cast<std::uint64_t>(values.integer(row)) - lowest;
  }
};

struct Pair {
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  bool flipped = false;
  bool missing = false;
};

struct PairView {
  IdView first;
  IdView second;
  bool unordered = false;

  WARPLENS_HD Pair operator[](Index row) const {
    if (first.isMissing(row) || second.isMissing(row)) return {.missing = true};
    const std::uint64_t a = first[row];
    const std::uint64_t b = second[row];
    return unordered && a > b ? Pair{b, a, true} : Pair{a, b};
  }
};

/// Where each part of a pair lies in one sort key. Rows are ordered by missing, first, second, then flipped,
/// and the sort is stable, so the row to keep comes first among its equals.
struct KeyLayout {
  static constexpr int absent = -1;

  int flipped = absent;
  int second = absent;
  int first = absent;
  int missing = absent;
  int bits = 0;

  [[nodiscard]] WARPLENS_HD std::uint64_t pack(const Pair& pair) const {
    return place(pair.flipped ? 1 : 0, flipped) | place(pair.second, second) | place(pair.first, first) |
           place(pair.missing ? 1 : 0, missing);
  }

 private:
  WARPLENS_HD static std::uint64_t place(std::uint64_t part, int shift) {
    return shift == absent ? 0 : part << shift;
  }
};

struct CountSpecialRows {
  struct Value {
    Index missing = 0;
    Index selfPairs = 0;

    WARPLENS_HD void merge(const Value& other) {
      missing += other.missing;
      selfPairs += other.selfPairs;
    }
  };

  IdView first;
  IdView second;

  WARPLENS_HD void operator()(Index row, Value& total) const {
    if (first.isMissing(row) || second.isMissing(row)) {
      ++total.missing;
    } else if (first.values.integer(row) == second.values.integer(row)) {
      ++total.selfPairs;
    }
  }
};

struct Recode {
  ArrayView codes;
  const std::int32_t* newCodes;
  std::int32_t* recoded;

  WARPLENS_HD void operator()(Index row) const {
    recoded[row] = codes.isValid(row) ? newCodes[codes.typed<std::int32_t>()[row]] : 0;
  }
};

struct PackKeys {
  PairView pairs;
  KeyLayout layout;
  bool firstPass;
  WordsView rows;
  WordsView keys;

  WARPLENS_HD void operator()(Index i) const {
    if (firstPass) rows.set(i, i);
    keys.set(i, layout.pack(pairs[firstPass ? i : static_cast<Index>(rows.get(i))]));
  }
};

struct MarkFirstOfPair {
  PairView pairs;
  WordsView rows;
  WordsView keys;
  /// Each key holds a whole pair, which spares a scattered read of the ids.
  bool keysSuffice;
  std::uint8_t* isFirst;

  WARPLENS_HD void operator()(Index i) const { isFirst[i] = i == 0 || differ(i - 1, i) ? 1 : 0; }

  [[nodiscard]] WARPLENS_HD bool differ(Index i, Index j) const {
    if (keysSuffice) return ((keys.get(i) ^ keys.get(j)) >> (pairs.unordered ? 1 : 0)) != 0;
    const Pair left = pairs[static_cast<Index>(rows.get(i))];
    const Pair right = pairs[static_cast<Index>(rows.get(j))];
    return left.first != right.first || left.second != right.second;
  }
};

struct CollectKept {
  const Index* starts;
  Index kept;
  Index present;
  WordsView rows;
  Index* keptRows;
  Index* occurrences;

  WARPLENS_HD void operator()(Index i) const {
    keptRows[i] = static_cast<Index>(rows.get(starts[i]));
    occurrences[i] = (i + 1 < kept ? starts[i + 1] : present) - starts[i];
  }
};

struct MarkUnequal {
  ArrayView first;
  ArrayView second;
  const Index* rows;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index i) const {
    flags[i] = first.integer(rows[i]) != second.integer(rows[i]) ? 1 : 0;
  }
};

struct MarkPresent {
  ArrayView first;
  ArrayView second;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index row) const {
    flags[row] = first.isMissing(row) || second.isMissing(row) ? 0 : 1;
  }
};

struct ClearKept {
  const Index* keptRows;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index i) const { flags[keptRows[i]] = 0; }
};

}  // namespace warplens::pairs
