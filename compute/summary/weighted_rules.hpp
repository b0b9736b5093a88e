#pragma once

#include "compute/core/batch.hpp"
#include "compute/core/reproducible_sum.hpp"
#include "compute/core/sort_keys.hpp"
#include "compute/summary/limbs.hpp"

namespace warplens::summary {

/// Finds the greatest power of two that divides every finite value.
struct FindLowestBit {
  struct Value {
    int exponent = std::numeric_limits<int>::max();

    WARPLENS_HD void merge(const Value& other) { exponent = std::min(exponent, other.exponent); }
  };

  ArrayView values;

  WARPLENS_HD void operator()(Index batch, Value& total) const {
    const Batch<double> found = valueBatch(values, batch);
    WARPLENS_UNROLL
    for (const double value : found.values) {
      const auto bits = FloatBits<double>::of(value);
      if (bits.isFinite() && value != 0) total.merge({bits.exponent() + lowestBit(bits.significand())});
    }
  }
};

/// For each of a few prefixes, weighs the keys that start so by their next digit.
struct WeighDigits {
  // The tables of three prefixes with four limbs then fit a GPU block's shared memory.
  static constexpr int digitBits = 9;
  static constexpr Index radix = 1 << digitBits;
  static constexpr int mostPrefixes = 3;

  SortKeys keys;
  ArrayView weights;
  Limbs limbs;
  int shift = 0;
  int count = 0;
  std::uint64_t prefixes[mostPrefixes] = {};

  template <class Sums>
  WARPLENS_HD void operator()(Index row, const Sums& sums) const {
    if (!std::isfinite(keys.values.value(row))) return;
    const std::uint64_t leading = keys[row] >> shift;
    for (int i = 0; i < mostPrefixes; ++i) {
      if (i >= count || leading / radix != prefixes[i]) continue;
      if (const double weight = weights.value(row); !std::isnan(weight))
        limbs.add(sums, i * radix + static_cast<Index>(leading % radix), weight);
    }
  }
};

/// `scale` brings the weights under 1, so that no product overflows.
struct SumWeighted {
  struct Value {
    ReproducibleSum products;
    ReproducibleSum weights;

    WARPLENS_HD void merge(const Value& other) {
      products.merge(other.products);
      weights.merge(other.weights);
    }
  };

  ArrayView values;
  ArrayView weights;
  double scale;

  WARPLENS_HD void operator()(Index batch, Value& total) const {
    Batch<double> products = valueBatch(values, batch);
    Batch<double> shares = valueBatch(weights, batch);
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      const double product = products[row] * (shares[row] * scale);
      const bool counts = FloatBits<double>::of(product).isFinite();
      products[row] = counts ? product : 0;
      shares[row] = counts ? shares[row] * scale : 0;
    }
    total.products.add(products);
    total.weights.add(shares);
  }
};

}  // namespace warplens::summary
