// The rules that group rows by sorting their keys.
#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/core/sort_keys.hpp"
#include "compute/groupby/slots.hpp"

namespace warplens::groupby {

/// It is a run of bits in the words that are sorted.
struct KeyField {
  SortKeys keys;
  /// Whole floats take fewer bits as integers.
  bool isWhole = false;
  /// It tells only whether the key is missing, for a key whose values leave no code for that.
  bool isFlag = false;
  std::uint64_t codeOfMissing = 0;
  int bits = 0;

  WARPLENS_HD std::uint64_t operator[](Index row) const {
    const ArrayView& values = keys.values;
    if (values.isMissing(row)) return codeOfMissing;
    if (isFlag) return 0;
    return isWhole ? static_cast<std::uint64_t>(values.integer(row)) - keys.lowest : keys[row];
  }
};

struct NumberRows {
  WordsView order;

  WARPLENS_HD void operator()(Index row) const { order.set(row, row); }
};

/// The field with no shift starts each word.
struct PackField {
  KeyField field;
  int shift;
  WordsView order;
  WordsView words;

  WARPLENS_HD void operator()(Index i) const {
    const std::uint64_t code = field[static_cast<Index>(order.get(i))];
    words.set(i, shift == 0 ? code : words.get(i) | code << shift);
  }
};

struct MarkChanges {
  WordsView words;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index i) const {
    if (i == 0 || words.get(i) != words.get(i - 1)) flags[i] = 1;
  }
};

/// One search among the starts serves a run of sorted rows.
struct SpreadIds {
  static constexpr Index run = 16;

  const std::uint8_t* isStart;
  const Index* starts;
  Index groups;
  WordsView order;
  Index rows;
  ArrayWriter ids;

  WARPLENS_HD void operator()(Index number) const {
    Index group = countAtMost(starts, groups, number * run - 1) - 1;
    for (Index i = number * run; i < rows && i < (number + 1) * run; ++i) {
      group += isStart[i];
      ids.set(static_cast<Index>(order.get(i)), group);
    }
  }
};

struct FindFirstRows {
  WordsView order;
  Index* starts;

  WARPLENS_HD void operator()(Index group) const {
    starts[group] = static_cast<Index>(order.get(starts[group]));
  }
};

/// Otherwise the key of the zeros would have the sign of whichever came first, and a missing key its bits.
struct NormalizeKeys {
  ArrayView keys;
  ArrayWriter same;

  WARPLENS_HD void operator()(Index i) const {
    const auto key = keys.stored<double>(i);
    if (std::isnan(key)) same.set(i, notANumber);
    if (key == 0 || !keys.isValid(i)) same.set(i, 0);
  }
};

}  // namespace warplens::groupby
