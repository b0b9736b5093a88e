// Passes along the lines of a volume, of which a separable method makes one for each axis.
#pragma once

#include "compute/backend/executor.hpp"

namespace warplens {

/// Reads a block of that shape, and writes as many numbers. It must treat each line by itself, and not be
/// collective. The block may be empty, but its lines are not.
using LinePass = std::function<void(const ArrayView& from, void* to, const Shape& block)>;

/// It is a rank's slab of a volume on its way through passes.
struct PassedSlab {
  /// It is that of the whole.
  Shape shape{};
  ScalarType type{};
  Buffer<std::byte> values;
  /// It is as large as the values. A pass writes to it, and may then give it the values' old memory.
  Buffer<std::byte> spare;

  /// Replaces the values with what the pass makes of them, and is collective. A result may depend on the
  /// values up to `reach` voxels away. Along z, those come as a halo if that is thin. Otherwise the ranks
  /// trade their slabs for whole lines, and back.
  void passAlong(const Executor& executor, int axis, Index reach, const LinePass& pass);
};

}  // namespace warplens
