// Moves the labels of slices between ranks, as slabs.hpp does their values. All of it is collective.
#pragma once

#include "compute/masks/connect.hpp"

namespace warplens {

/// Gives this rank's slab and up to `reach` slices on either side, as a block with the labels of the whole.
Labeling labelsWithHalo(const Executor& executor, const Labeling& objects, Index reach);

/// Gives each rank its slab of labels of `mask` that the first rank has whole, and that are their own
/// numbers. The other ranks' `whole` is ignored.
Labeling slabsOfFirst(const Executor& executor, const Labeling& whole, const Mask& mask);

}  // namespace warplens
