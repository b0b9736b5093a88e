// Turns a test of true values into a range of stored ones, once, on the host. Numbers are then compared in
// their own type, with the very result that float64 would give.
#pragma once

#include <algorithm>
#include <concepts>

#include "compute/core/array.hpp"

namespace warplens {

/// Both ends included. It holds no NaN.
template <class T>
struct StoredRange {
  T low;
  T high;

  [[nodiscard]] WARPLENS_HD bool contains(T stored) const { return (stored >= low) & (stored <= high); }
  [[nodiscard]] StoredRange within(StoredRange other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
};

/// Every value of T but NaN, numbered in ascending order.
template <class T>
struct Ranks {
  static constexpr Int128 first = std::numeric_limits<T>::min();
  static constexpr Int128 last = std::numeric_limits<T>::max();

  static constexpr T valueAt(Int128 rank) { return static_cast<T>(rank); }
};

/// Floats of one sign are ordered as their bits are.
template <std::floating_point T>
struct Ranks<T> {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

  static constexpr Int128 last = std::bit_cast<Bits>(std::numeric_limits<T>::infinity());
  static constexpr Int128 first = -last;

  static constexpr T valueAt(Int128 rank) {
    const T magnitude = std::bit_cast<T>(static_cast<Bits>(rank < 0 ? -rank : rank));
    return rank < 0 ? -magnitude : magnitude;
  }
};

/// The stored numbers whose true value passes `isHigh`, a test that holds from some value upward.
template <class T, class Test>
StoredRange<T> rangeWhere(Rescale rescale, const Test& isHigh) {
  const auto passes = [&](Int128 rank) {
    return isHigh(rescale(static_cast<double>(Ranks<T>::valueAt(rank))));
  };
  const Int128 highest = rescale.slope < 0 ? Ranks<T>::first : Ranks<T>::last;
  if (!passes(highest)) return {T{1}, T{0}};

  Int128 inside = highest;
  Int128 outside = rescale.slope < 0 ? Ranks<T>::last + 1 : Ranks<T>::first - 1;
  while (inside - outside > 1 || outside - inside > 1) {
    const Int128 middle = (inside + outside) / 2;
    (passes(middle) ? inside : outside) = middle;
  }
  return {Ranks<T>::valueAt(std::min(inside, highest)), Ranks<T>::valueAt(std::max(inside, highest))};
}

/// The stored numbers whose true value is at most `limit`.
template <class T>
StoredRange<T> rangeUpTo(Rescale rescale, double limit) {
  return rangeWhere<T>({-rescale.slope, -rescale.intercept},
                       [&](double negated) { return negated >= -limit; });
}

}  // namespace warplens
