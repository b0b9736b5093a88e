#pragma once

#include <algorithm>

#include "compute/core/array.hpp"

namespace warplens::matching {

inline constexpr int bitsPerWord = 64;

struct FirstRow {
  Index row = std::numeric_limits<Index>::max();

  [[nodiscard]] bool exists() const { return row != FirstRow{}.row; }
  WARPLENS_HD void merge(const FirstRow& other) { row = std::min(row, other.row); }
};

/// Packs a bit from each column, and finds the first row with a value that is none.
struct PackColumns {
  using Value = FirstRow;

  const ArrayView* columns;
  int length;
  Index rows;
  std::uint64_t* words;
  std::uint8_t* incomplete;

  WARPLENS_HD void operator()(Index row, FirstRow& faulty) const {
    for (int first = 0; first < length; first += bitsPerWord) {
      std::uint64_t word = 0;
      for (int bit = 0; bit < bitsPerWord && first + bit < length; ++bit) {
        const double value = columns[first + bit].value(row);
        word |= std::uint64_t{value == 1} << bit;
        if (std::isnan(value)) {
          incomplete[row] = 1;
        } else if (value != 0 && value != 1) {
          faulty.merge({row});
        }
      }
      words[first / bitsPerWord * rows + row] = word;
    }
  }
};

/// Copies each row's bits from its text's entry, and finds the first row whose entry is faulty.
struct PackTexts {
  using Value = FirstRow;

  ArrayView codes;
  const std::uint64_t* entries;
  const std::uint8_t* isFaulty;
  Index wordsPerRow;
  std::uint64_t* words;
  std::uint8_t* incomplete;

  WARPLENS_HD void operator()(Index row, FirstRow& faulty) const {
    const bool present = codes.isValid(row);
    const Index code = codes.typed<std::int32_t>()[row];
    incomplete[row] = present ? 0 : 1;
    if (present && isFaulty[code] != 0) faulty.merge({row});
    for (Index word = 0; word < wordsPerRow; ++word) {
      words[word * codes.size + row] = present ? entries[code * wordsPerRow + word] : 0;
    }
  }
};

struct FindPresent {
  using Value = FirstRow;

  ArrayView values;

  WARPLENS_HD void operator()(Index row, FirstRow& first) const {
    if (values.isValid(row)) first.merge({row});
  }
};

struct Score {
  /// Their loads are under way together.
  static constexpr int wordsAtOnce = 4;
  const std::uint64_t* words;
  const std::uint8_t* incomplete;
  const std::uint64_t* pattern;
  Index rows;
  int length;
  std::int32_t* equalBits;

  template <class Sums>
  WARPLENS_HD void operator()(Index row, const Sums& rowsByScore) const {
    int equal = length;
    const bool complete = incomplete[row] == 0;
    for (int first = 0; first * bitsPerWord < length; first += wordsAtOnce) {
      WARPLENS_UNROLL
      for (int word = first; word < first + wordsAtOnce; ++word) {
        const bool exists = word * bitsPerWord < length;
        equal -= countBits((exists ? words[word * rows + row] : 0) ^ (exists ? pattern[word] : 0));
      }
    }
    equalBits[row] = equal;
    if (complete) rowsByScore.add(equal, 1);
  }
};

}  // namespace warplens::matching
