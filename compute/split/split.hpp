// Parts objects that touch, by a watershed of the distance map.
#pragma once

#include <memory>

#include "compute/masks/connect.hpp"

namespace warplens {

/// The basins of a mask and the saddles between them: all of a split that does not depend on its depth. It
/// never changes, and copies share their memory.
struct Basins {
  struct Graph;
  Mask mask;
  /// Only the first rank has it, for the whole mask.
  std::shared_ptr<const Graph> graph;
};

/// What lies beyond a face is neither foreground nor background. The mask is gathered on the first rank;
/// throws OutOfMemory if the work does not fit there.
Basins findBasins(const Executor& executor, const Mask& mask, const Vector3& spacing,
                  Connectivity connectivity);

/// Two peaks stay apart if the lower rises at least `depth` shortest edges of a voxel above the saddle
/// between them. Every voxel of the mask gets a label, and what is apart under the connectivity stays so.
/// Runs side by side may have the same label.
Labeling split(const Executor& executor, const Basins& basins, double depth);

}  // namespace warplens
