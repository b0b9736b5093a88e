// Sums of products, kept whole, so that a variance loses no digit to its mean.
#pragma once

#include "compute/core/atomic.hpp"

namespace warplens::measuring {

/// A sum of 128 bits that is not negative.
struct WideSum {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  /// Atomic, in that the total is right once all threads are done.
  WARPLENS_HD void add(Int128 amount) {
    const auto lower = static_cast<std::uint64_t>(amount);
    const std::uint64_t before = AtomicRef<std::uint64_t>(low).fetch_add(lower, relaxed);
    const auto upper = static_cast<std::uint64_t>(amount >> 64) + (before + lower < before ? 1 : 0);
    if (upper != 0) AtomicRef<std::uint64_t>(high).fetch_add(upper, relaxed);
  }

  WARPLENS_HD void merge(const WideSum& other) {
    low += other.low;
    high += other.high + (low < other.low ? 1 : 0);
  }

  [[nodiscard]] WARPLENS_HD Int128 total() const { return (Int128{high} << 64) + low; }
};

/// Of `count` pairs of integers, from their sums and the sum of their products.
WARPLENS_HD inline double covariance(Index count, Index sumOfA, Index sumOfB, const WideSum& products) {
  const Index restOfA = sumOfA % count;
  const Index restOfB = sumOfB % count;
  // About the whole parts of the means.
  const Int128 centred =
      products.total() - Int128{sumOfA / count} * sumOfB - Int128{sumOfB / count} * restOfA;
  const auto size = static_cast<double>(count);
  return (static_cast<double>(centred) - static_cast<double>(restOfA) / size * static_cast<double>(restOfB)) /
         size;
}

}  // namespace warplens::measuring
