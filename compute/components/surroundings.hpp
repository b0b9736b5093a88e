#pragma once

#include "compute/components/parts.hpp"
#include "compute/masks/label_slabs.hpp"
#include "compute/masks/slabs.hpp"

namespace warplens::measuring {

struct SurroundingsView {
  LabelsView labels;
  /// It is the place in the block of the slab's first voxel.
  Index offset;
};

/// The objects' labels in a slab and its halo, for a measure that looks at a voxel's neighbours.
struct Surroundings {
  Labeling block;
  Index offset = 0;

  /// It is collective.
  static Surroundings of(const Executor& executor, const Parts& parts, Index reach) {
    const Shape& shape = parts.objects().mask().shape;
    const Index first = Slab::of(shape, slicesWithHalo(executor, shape, reach)).voxels().begin;
    return {labelsWithHalo(executor, parts.objects(), reach), parts.firstVoxel() - first};
  }

  [[nodiscard]] SurroundingsView view() const { return {block.view(), offset}; }
};

}  // namespace warplens::measuring
