#pragma once

#include "compute/core/array.hpp"
#include "compute/core/atomic.hpp"
#include "compute/core/last_where.hpp"

namespace warplens::relating {

struct CountBelowSplitters {
  ArrayView ascending;
  const double* splitters;
  Index* counts;

  WARPLENS_HD void operator()(Index i) const {
    counts[i] =
        lastWhere(ascending.size + 1, [&](Index count) { return ascending.value(count - 1) < splitters[i]; });
  }
};

struct AddToPlaces {
  const Index* amounts;
  const std::int32_t* places;
  Index* sums;

  WARPLENS_HD void operator()(Index i) const { addTo(sums[places[i]], amounts[i]); }
};

}  // namespace warplens::relating
