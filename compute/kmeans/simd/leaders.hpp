#pragma once

#include "compute/kmeans/step_rules.hpp"

namespace warplens::clustering {

/// What a Shortlist needs to know of a block of rows.
struct Leaders {
  static constexpr Index rows = PointsView::rowAlignment;

  /// The centre with the best score; `noLabel` for an incomplete row.
  Label labels[rows];
  /// Over the second best.
  float leads[rows];
  float squaredLengths[rows];
};

/// On the widest vectors that this CPU has.
Leaders findLeaders(const PointsView& points, Index firstRow, const CentersView& centers,
                    const float* biases);

}  // namespace warplens::clustering
