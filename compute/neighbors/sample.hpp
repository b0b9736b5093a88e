// A few of a tree's points, on the host.
#pragma once

#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/neighbors/tree_view.hpp"

namespace warplens::neighbors {

using Coordinates = std::vector<double>;

/// Gives up to 1,024 that are evenly spaced in the tree's order, and so spread as all are.
std::vector<Coordinates> samplePoints(const Executor& executor, const TreeView& tree);

/// Gives the median of each column.
Coordinates medianOf(const std::vector<Coordinates>& points);

}  // namespace warplens::neighbors
