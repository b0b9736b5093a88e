// A sum of floats whose bits depend on neither the order of its terms nor their grouping.
#pragma once

#include <cmath>

#include "compute/core/digit_sums.hpp"

namespace warplens {

/// Binned summation, after Demmel and Nguyen, in integers. Each term is cut into digits at fixed powers of
/// two, and each digit is added to the bin of its power. No bin carries into another, so it does not matter
/// when the low ones are dropped. Those kept reach at least 93 bits below the largest term's leading bit.
class ReproducibleSum {
 public:
  WARPLENS_HD void add(double term) {
    if (term != 0) add(Packet<double, 1>{term});
  }

  template <int Count>
  WARPLENS_HD void add(const Packet<double, Count>& terms) {
    // The high half of a magnitude has its exponent, and is quicker to compare.
    int highest = 0;
    WARPLENS_UNROLL
    for (int i = 0; i < Count; ++i)
      highest = std::max(highest, static_cast<int>(FloatBits<double>::of(terms[i]).magnitude() >> 32));
    if (const FloatBits<double> largest{Index{highest} << 32}; largest.isFinite()) {
      addFinite(terms, largest.value());
      return;
    }
    // The finite terms no longer matter.
    WARPLENS_UNROLL
    for (int i = 0; i < Count; ++i) {
      if (!FloatBits<double>::of(terms[i]).isFinite()) nonFinite_ += static_cast<float>(terms[i]);
    }
  }

  /// `largest` has the exponent of the largest term so far, or of the largest of these.
  template <class Real, int Count>
  WARPLENS_HD void addFinite(const Packet<Real, Count>& terms, double largest) {
    const int leadingBit = FloatBits<double>::of(largest).exponent() + FloatBits<double>::fractionBits;
    raiseTop((leadingBit - leastExponent) / digits::bits);
    const digits::Sums sums = digits::sum(terms, exponentOf(0));
    WARPLENS_UNROLL
    for (int bin = 0; bin < binCount; ++bin) bins_[bin] += sums[bin];
  }

  WARPLENS_HD void merge(ReproducibleSum other) {
    raiseTop(other.top_);
    other.raiseTop(top_);
    WARPLENS_UNROLL
    for (int bin = 0; bin < binCount; ++bin) bins_[bin] += other.bins_[bin];
    nonFinite_ += other.nonFinite_;
  }

  /// It is infinite if it is beyond float64.
  [[nodiscard]] double total() const { return static_cast<double>(wideTotal()); }

  /// The mean of `count` terms is right even if their total is beyond float64.
  [[nodiscard]] double mean(Index count) const { return static_cast<double>(wideTotal() / count); }

  /// Gives the sum with `term` added `count` times.
  [[nodiscard]] ReproducibleSum plusRepeated(double term, Index count) const {
    ReproducibleSum sum;
    sum.add(term);
    for (Int128& bin : sum.bins_) bin *= count;
    sum.merge(*this);
    return sum;
  }

  /// This has the range and the 64 bits of x87, so that it can be scaled before it is rounded to float64.
  [[nodiscard]] long double wideTotal() const {
    if (nonFinite_ != 0) return std::isnan(nonFinite_) ? notANumber : nonFinite_;
    // The bins may cancel, so they are joined as integers until there are more bits than the result has.
    constexpr Int128 plenty = Int128{1} << (126 - digits::bits);
    Int128 units = bins_[0];
    int bin = 0;
    while (bin + 1 < binCount && -plenty < units && units < plenty)
      units = units * (Int128{1} << digits::bits) + bins_[++bin];
    if (bin + 1 < binCount) units += bins_[bin + 1] >> digits::bits;
    return std::ldexp(static_cast<long double>(units), exponentOf(bin));
  }

 private:
  static constexpr int binCount = digits::count;
  static constexpr int leastExponent = -1074;

  /// The unit of a bin is 2 to this power.
  [[nodiscard]] WARPLENS_HD int exponentOf(int bin) const {
    return (top_ - bin) * digits::bits + leastExponent;
  }

  WARPLENS_HD void raiseTop(int top) {
    if (top <= top_) return;
    WARPLENS_UNROLL
    for (int step = 0; step < binCount; ++step) {
      if (top_ + step == top) break;
      WARPLENS_UNROLL
      for (int bin = binCount - 1; bin > 0; --bin) bins_[bin] = bins_[bin - 1];
      bins_[0] = 0;
    }
    top_ = top;
  }

  /// The highest comes first.
  Int128 bins_[binCount] = {};
  /// The number of the highest bin, where bin 0 starts at the least bit that a float64 has.
  int top_ = binCount - 1;
  /// The sum of the infinities and NaNs.
  float nonFinite_ = 0;
};

}  // namespace warplens
