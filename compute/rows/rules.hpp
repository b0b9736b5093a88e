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

struct NarrowChoice {
  const std::uint32_t* list = nullptr;
  Index size = 0;

  WARPLENS_HD Index operator[](Index i) const { return list[i]; }
};

template <class Rows>
struct GatherValues {
  ArrayView from;
  Rows rows;
  void* to;

  WARPLENS_HD void operator()(Index i) const {
    visitScalar(from.type, [&](auto zero) {
      using T = decltype(zero);
      static_cast<T*>(to)[i] = from.typed<T>()[rows[i]];
    });
  }
};

template <class Rows>
struct GatherValidBits {
  ArrayView from;
  Rows rows;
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

/// Below each row's global number it puts `absenceBits`, which are one if any value is missing, or none.
struct KeyByValue {
  SortKeys keys;
  bool descending;
  Index firstRow;
  int absenceBits;
  WordsView order;
  WordsView sorting;

  WARPLENS_HD void operator()(Index row) const {
    const bool isMissing = keys.values.isMissing(row);
    const std::uint64_t key = isMissing ? 0 : keys[row];
    order.set(row, (firstRow + row) << absenceBits | (isMissing ? 1 : 0));
    sorting.set(row, descending ? keys.span - key : key);
  }
};

struct KeyByAbsence {
  WordsView order;
  WordsView sorting;

  WARPLENS_HD void operator()(Index i) const { sorting.set(i, order.get(i) % 2); }
};

struct Widen {
  WordsView from;
  int absenceBits;
  Index* to;

  WARPLENS_HD void operator()(Index i) const { to[i] = static_cast<Index>(from.get(i) >> absenceBits); }
};

}  // namespace warplens::rows
