#pragma once

#include "base/portable.hpp"

namespace warplens {

/// The value of a reduction that finds where a measure is least; of equals, the first.
struct Least {
  double measure = infinity;
  Index place = 0;

  WARPLENS_HD void merge(const Least& other) {
    if (other.measure < measure || (other.measure == measure && other.place < place)) *this = other;
  }
};

}  // namespace warplens
