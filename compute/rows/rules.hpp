#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/core/sort_keys.hpp"

namespace warplens::rows {

/// The listed rows or, with no list, consecutive ones from `first`.
struct Choice {
  const Index* list = nullptr;
  Index first = 0;
  Index size = 0;

  WARPLENS_HD Index operator[](Index i) const { return list != nullptr ? list[i] : first + i; }
};

struct GatherValues {
  ArrayView from;
  Choice rows;
  void* to;

  WARPLENS_HD void operator()(Index i) const {
    visitScalar(from.type, [&](auto zero) {
      using T = decltype(zero);
      static_cast<T*>(to)[i] = from.typed<T>()[rows[i]];
    });
  }
};

struct GatherValidBits {
  ArrayView from;
  Choice rows;
  std::uint8_t* to;

  WARPLENS_HD void operator()(Index byte) const {
    to[byte] = packValidByte(byte, rows.size, [&](Index i) { return from.isValid(rows[i]); });
  }
};

/// Clears the flag of each element that it writes.
struct ScatterValues {
  ArrayView from;
  const Index* rows;
  void* to;
  std::uint8_t* absent;

  WARPLENS_HD void operator()(Index i) const {
    if (from.isMissing(i)) return;
    absent[rows[i]] = 0;
    visitScalar(from.type, [&](auto zero) {
      using T = decltype(zero);
      static_cast<T*>(to)[rows[i]] = from.typed<T>()[i];
    });
  }
};

struct PackPresence {
  const std::uint8_t* absent;
  Index size;
  std::uint8_t* validBits;

  WARPLENS_HD void operator()(Index byte) const {
    validBits[byte] = packValidByte(byte, size, [&](Index row) { return absent[row] == 0; });
  }
};

struct MarkBetween {
  ArrayView values;
  double low;
  double high;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index row) const {
    const double value = values.value(row);
    flags[row] = value >= low && value <= high ? 1 : 0;
  }
};

struct KeyByValue {
  SortKeys keys;
  bool descending;
  WordsView order;
  WordsView sorting;

  WARPLENS_HD void operator()(Index row) const {
    const std::uint64_t key = keys.values.isMissing(row) ? 0 : keys[row];
    order.set(row, row);
    sorting.set(row, descending ? keys.span - key : key);
  }
};

struct KeyByAbsence {
  ArrayView values;
  WordsView order;
  WordsView sorting;

  WARPLENS_HD void operator()(Index i) const {
    sorting.set(i, values.isMissing(static_cast<Index>(order.get(i))) ? 1 : 0);
  }
};

struct Widen {
  WordsView from;
  Index* to;

  WARPLENS_HD void operator()(Index i) const { to[i] = static_cast<Index>(from.get(i)); }
};

}  // namespace warplens::rows
