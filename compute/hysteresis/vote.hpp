#pragma once

#include "compute/masks/mask.hpp"

namespace warplens::segmenting {

struct Vote {
  Mask white;
  Index rounds = 0;
  Index coinFlips = 0;
};

/// Settles the grey voxels, and uses that mask up. All other voxels are black.
Vote vote(const Executor& executor, const Mask& white, const Mask& grey, Connectivity connectivity,
          std::uint64_t seed);

}  // namespace warplens::segmenting
