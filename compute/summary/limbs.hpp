// Exact sums of weights in many places at once. Each weight is cut into limbs at fixed powers of two, which
// `tally` adds as integers, so a light place is as accurate as a heavy one.
#pragma once

#include <span>

#include "compute/backend/executor.hpp"
#include "compute/core/digit_sums.hpp"

namespace warplens {

struct Limbs {
  /// A slot then has room for 2^37 rows, and a weight spans at most three limbs.
  static constexpr int bits = 26;

  /// The unit of the lowest limb is 2 to this power.
  int lowest = 0;
  int count = 1;

  /// These hold every bit of the weights, unless that would take too much memory for so many places. Throws
  /// ParameterError "weight" if one is infinite.
  static Limbs of(const Executor& executor, const Array& weights, Index places);

  /// Adds a finite weight to the `count` slots of a place.
  template <class Sums>
  WARPLENS_HD void add(const Sums& sums, Index place, double weight) const {
    if (weight == 0) return;
    const auto term = FloatBits<double>::of(weight);
    const int shift = lowest - term.exponent();
    const int last = std::min(count - 1, (FloatBits<double>::fractionBits - shift) / bits);
    for (int limb = std::max(-shift, 0) / bits; limb <= last; ++limb) {
      const unsigned digit = digits::shifted(term.significand(), shift + limb * bits) & ((1U << bits) - 1);
      if (digit != 0) sums.add(place * count + limb, Index{digit} * term.sign());
    }
  }

  /// Takes the slots of one place.
  [[nodiscard]] long double total(std::span<const Index> sums) const;
};

}  // namespace warplens
