#pragma once

#include "compute/groups/rules.hpp"
#include "compute/summary/limbs.hpp"

namespace warplens {

struct WeighGroupBins {
  grouping::PlaceInGroupBins placesOf;
  ArrayView weights;
  Limbs limbs;

  template <class Sums>
  WARPLENS_HD void operator()(Index batch, const Sums& sums) const {
    const Batch<int> places = placesOf(batch);
    const Batch<double> amounts = valueBatch(weights, batch);
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      if (places[row] != nowhere && !std::isnan(amounts[row])) limbs.add(sums, places[row], amounts[row]);
    }
  }
};

}  // namespace warplens
