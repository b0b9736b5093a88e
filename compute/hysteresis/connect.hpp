#pragma once

#include "compute/hysteresis/bit_mask.hpp"
#include "compute/hysteresis/hysteresis.hpp"

namespace warplens::segmenting {

/// The voxels of `weak` that are joined, through such voxels, to one of `white`, which is part of `weak`.
Buffer<Word> connectedTo(const Executor& executor, const Buffer<Word>& white, const Buffer<Word>& weak,
                         const Shape& shape, Connectivity connectivity);

}  // namespace warplens::segmenting
