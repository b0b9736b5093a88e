#pragma once

#include <algorithm>
#include <cmath>

#include "compute/core/array.hpp"

namespace warplens::summary {

/// Works on the stored numbers, in their own type, so that the extremes of 64-bit integers are exact.
template <class T>
struct Summarize {
  struct Value {
    Index finite = 0;
    Index infinite = 0;
    Index fractions = 0;
    double sum = 0;
    T min = std::numeric_limits<T>::max();
    T max = std::numeric_limits<T>::lowest();

    WARPLENS_HD void merge(const Value& other) {
      finite += other.finite;
      infinite += other.infinite;
      fractions += other.fractions;
      sum += other.sum;
      min = std::min(min, other.min);
      max = std::max(max, other.max);
    }
  };

  ArrayView values;

  WARPLENS_HD void operator()(Index i, Value& total) const {
    const T stored = values.typed<T>()[i];
    if constexpr (std::is_floating_point_v<T>) {
      if (!std::isfinite(stored)) {
        total.infinite += std::isinf(stored) ? 1 : 0;
        return;
      }
      total.fractions += stored != std::floor(stored) ? 1 : 0;
    } else if (!values.isValid(i)) {
      return;
    }
    ++total.finite;
    total.sum += static_cast<double>(stored);
    total.min = std::min(total.min, stored);
    total.max = std::max(total.max, stored);
  }
};

}  // namespace warplens::summary
