// Seeded sample data, made on the executor's device with cuRAND's Philox. Integers and uniform values are
// the same on both back ends; values that pass through a sine or a logarithm can differ in their last bits.
// Each rank makes only its own rows or slab, and exchanges nothing.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"
#include "compute/core/volume.hpp"

namespace warplens {

/// One float32 column, of mean 100 and deviation 30.
Table generateNormal(const Executor& executor, Index rows, std::uint64_t seed);

/// Float32 points, uniform in [0, 1).
Table generateUniform(const Executor& executor, Index rows, int dimensions, std::uint64_t seed);

/// Float32 points in equally likely Gaussian blobs of deviation 1, whose centres are uniform in [0, extent).
Table generateBlobs(const Executor& executor, Index rows, int dimensions, int blobs, double extent,
                    std::uint64_t seed);

/// Two int32 columns, uniform in [0, ids).
Table generatePairs(const Executor& executor, Index rows, std::int32_t ids, std::uint64_t seed);

/// Fair coin flips, as uint8 columns of 0 and 1.
Table generateBits(const Executor& executor, Index rows, int bits, std::uint64_t seed);

/// Float32, uniform in [0, 1).
Volume generateNoise(const Executor& executor, const Shape& shape, std::uint64_t seed);

/// Float32 waves with noise, like a foam: about 0 to 1.
Volume generatePorous(const Executor& executor, const Shape& shape, std::uint64_t seed);

/// A float32 tree of tubes that grow thinner and fainter, from 1 down, in noise of deviation 0.08.
Volume generateVessels(const Executor& executor, const Shape& shape, std::uint64_t seed);

}  // namespace warplens
