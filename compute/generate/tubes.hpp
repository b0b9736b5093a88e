#pragma once

#include <span>

#include "compute/backend/executor.hpp"
#include "compute/generate/rules.hpp"

namespace warplens::generating {

/// Gives this rank's slab of a volume that is 0 outside the tubes. Where they overlap, the brightest counts.
Buffer<float> drawTubes(const Executor& executor, std::span<const Tube> tubes, const Shape& shape);

/// Adds Gaussian noise to such a slab, and makes a volume of it.
Volume withNoise(const Executor& executor, const Buffer<float>& values, const Shape& shape, float deviation,
                 std::uint64_t seed);

}  // namespace warplens::generating
