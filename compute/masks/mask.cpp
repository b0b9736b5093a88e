#include "compute/masks/mask.hpp"

#include <numeric>

#include "compute/backend/loops.hpp"
#include "compute/masks/mask_rules.hpp"

namespace warplens {

Mask without(const Executor& executor, const Mask& mask, const Mask& removed) {
  Mask rest = Mask::allocate(executor, removed.shape);
  forEach(executor, rest.words.size(),
          segmenting::Subtract{rest.shape, mask.words.data(), removed.words.data(), rest.words.data()});
  return rest;
}

Mask inverse(const Executor& executor, const Mask& mask) {
  return without(executor, {}, mask);
}

Mask onBorder(const Executor& executor, const Mask& mask) {
  Mask border = Mask::allocate(executor, mask.shape);
  forEach(executor, mask.words.size(),
          segmenting::KeepBorder{mask.shape, mask.words.data(), border.words.data()});
  return border;
}

Profiles profilesOf(const Executor& executor, const Mask& mask) {
  const Shape& shape = mask.shape;
  std::vector<Index> counts = tally(executor, mask.words.size(), shape[0] + shape[1] + shape[2] + 1,
                                    segmenting::CountBySlice{shape, mask.words.data()});
  const auto alongX = counts.begin() + shape[2] + shape[1];
  std::partial_sum(alongX, counts.end(), alongX);

  Profiles profiles;
  auto next = counts.begin();
  for (int axis = 2; axis >= 0; --axis) {
    const Index sliceVoxels = voxelCount(shape) / shape.at(axis);
    for (Index slice = 0; slice < shape.at(axis); ++slice)
      profiles.at(axis).push_back(static_cast<double>(*next++) / static_cast<double>(sliceVoxels));
  }
  return profiles;
}

}  // namespace warplens
