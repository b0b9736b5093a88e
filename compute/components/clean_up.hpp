#pragma once

#include "compute/masks/mask.hpp"

namespace warplens {

/// Done in this order.
struct CleanUp {
  bool dropBorder = false;
  Index minVoxels = 1;
  /// Of equals, the first.
  bool keepLargest = false;
  /// A hole is background that no path through faces joins to the border.
  bool fillHoles = false;
};

/// With nothing to do, gives `mask` itself. The mask must lie in the region, whose edge counts as border.
Mask cleanUp(const Executor& executor, Mask mask, Connectivity connectivity, const CleanUp& steps,
             const Region& region = {});

/// Gives the objects of the mask that touch the border.
Mask joinedToBorder(const Executor& executor, const Mask& mask, Connectivity connectivity,
                    const Region& region = {});

}  // namespace warplens
