// Copies the chosen voxels out of a file's planes, whatever the order of its axes.
#pragma once

#include "app/io/volumes/scan.hpp"

namespace warplens::io {

inline bool isSpatial(const Dimension& dimension) {
  return dimension.axis <= Axis::z;
}

/// A size that only a header claims must fit the memory, while one that the file proves may exceed it. Throws
/// ParameterError.
Buffer<std::byte> allocateVoxels(Index bytes, bool isProvedByFile);

/// Gives the lattice's voxels, with x fastest.
Buffer<std::byte> fetchLattice(const Executor& executor, const Scan& scan, const Planes& planes,
                               const Lattice& lattice);

}  // namespace warplens::io
