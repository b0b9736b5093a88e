#pragma once

#include "compute/umap/layout_rules.hpp"

namespace warplens::umap {

/// Gives the points' places along the first two principal axes of a sample, in a square about 10 wide.
/// Outliers are drawn in first, or they would set the axes and leave all others in one spot.
Buffer<Place> startingPlaces(const Executor& executor, const neighbors::TreeView& tree);

}  // namespace warplens::umap
