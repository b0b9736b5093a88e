#pragma once

#include "compute/core/array.hpp"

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

}  // namespace warplens::rows
