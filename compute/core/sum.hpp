#pragma once

#include "base/portable.hpp"

namespace warplens {

/// The value of a reduction that adds up.
struct Sum {
  double sum = 0;

  WARPLENS_HD void merge(const Sum& other) { sum += other.sum; }
};

}  // namespace warplens
