#pragma once

#include "compute/core/reproducible_sum.hpp"

namespace warplens {

/// The count, sum and extremes of the finite values that a reduction meets.
template <class Real>
class FiniteTotals {
 public:
  template <int Count>
  WARPLENS_HD void add(const Packet<Real, Count>& values) {
    Packet<Real, Count> terms;
    Word found = 0;
    Word least = least_;
    Word most = most_;
    WARPLENS_UNROLL
    for (int i = 0; i < Count; ++i) {
      // With masks in place of branches, the compiler fills a CPU's vectors.
      const Bits bits = Bits::of(values[i]);
      const Word kept = bits.isFinite() ? -1 : 0;
      found -= kept;
      terms[i] = Bits{bits.word & kept}.value();
      least = std::min(least, (bits.ordered().word & kept) | (Bits::allButSign & ~kept));
      most = std::max(most, (bits.ordered().word & kept) | (~Bits::allButSign & ~kept));
    }
    count_ += found;
    least_ = least;
    most_ = most;
    const Bits largest{std::max(Bits{least}.ordered().magnitude(), Bits{most}.ordered().magnitude())};
    if (found > 0 && largest.word != 0) sum_.addFinite(terms, largest.value());
  }

  WARPLENS_HD void merge(const FiniteTotals& other) {
    sum_.merge(other.sum_);
    count_ += other.count_;
    least_ = std::min(least_, other.least_);
    most_ = std::max(most_, other.most_);
  }

  [[nodiscard]] WARPLENS_HD Index count() const { return count_; }
  [[nodiscard]] const ReproducibleSum& sum() const { return sum_; }

  /// These three are NaN if there is no value.
  [[nodiscard]] Real min() const { return Bits{least_}.ordered().value(); }
  [[nodiscard]] Real max() const { return Bits{most_}.ordered().value(); }
  [[nodiscard]] double mean() const { return sum_.mean(count_); }

 private:
  using Bits = FloatBits<Real>;
  using Word = Bits::Word;

  ReproducibleSum sum_;
  Index count_ = 0;
  Word least_ = Bits::allButSign;
  Word most_ = ~Bits::allButSign;
};

}  // namespace warplens
