#include "compute/masks/mask.hpp"

#include <numeric>

#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/masks/mask_rules.hpp"
#include "compute/masks/slabs.hpp"

namespace warplens {

namespace {

Mask combine(const Executor& executor, segmenting::Logic logic, const Mask& a, const Mask& b) {
  Mask result = Mask::allocate(executor, b.shape);
  forEach(executor, result.words.size(),
          segmenting::Combine{executor.shards().slabOf(b.shape).shape, logic, a.words.data(), b.words.data(),
                              result.words.data()});
  return result;
}

std::array<std::vector<Index>, 3> countBySlice(const Executor& executor, const Mask& mask) {
  const Shape& shape = mask.shape;
  const Index firstVoxel = executor.shards().slabOf(shape).voxels().begin;
  std::vector<Index> counts = tally(executor, mask.words.size(), shape[0] + shape[1] + shape[2] + 1,
                                    segmenting::CountBySlice{shape, firstVoxel, mask.words.data()});
  const auto alongY = counts.begin() + shape[2];
  const auto alongX = alongY + shape[1];
  std::partial_sum(alongX, counts.end(), alongX);
  return {std::vector(alongX, alongX + shape[0]), std::vector(alongY, alongX),
          std::vector(counts.begin(), alongY)};
}

}  // namespace

Mask both(const Executor& executor, const Mask& a, const Mask& b) {
  return combine(executor, segmenting::Logic::both, a, b);
}

Mask either(const Executor& executor, const Mask& a, const Mask& b) {
  return combine(executor, segmenting::Logic::either, a, b);
}

Mask without(const Executor& executor, const Mask& mask, const Mask& removed) {
  return combine(executor, segmenting::Logic::subtract, mask, removed);
}

Mask inverse(const Executor& executor, const Mask& mask) {
  return without(executor, {}, mask);
}

Mask inRegion(const Executor& executor, const Mask& mask, const Region& region) {
  return region ? both(executor, mask, *region) : mask;
}

Index countVoxels(const Executor& executor, const Mask& mask) {
  return executor.shards().sum(countOnes(executor.alone(), mask.words));
}

Mask onBorder(const Executor& executor, const Mask& mask, const Region& region, Sides sides) {
  const Range slices = slicesWithHalo(executor, mask.shape, 1);
  const Mask block = fetchBlock(executor, mask, slices);
  const Mask inside = region ? fetchBlock(executor, *region, slices) : Mask();
  const Mask border = Mask::allocate(executor.alone(), block.shape);
  forEach(executor, block.words.size(),
          segmenting::KeepBorder{block.shape, block.words.data(), inside.view(), sides, border.words.data()});
  return slabOfBlock(executor, border, slices, mask.shape);
}

Profiles profilesOf(const Executor& executor, const Mask& mask, const Region& region) {
  const auto counts = countBySlice(executor, mask);
  const auto totals = region ? countBySlice(executor, *region) : decltype(counts)();
  Profiles profiles;
  for (int axis = 0; axis < 3; ++axis) {
    for (Index slice = 0; slice < mask.shape.at(axis); ++slice) {
      const Index total = region ? totals.at(axis)[slice] : voxelCount(mask.shape) / mask.shape.at(axis);
      profiles.at(axis).push_back(
          total > 0 ? static_cast<double>(counts.at(axis)[slice]) / static_cast<double>(total) : notANumber);
    }
  }
  return profiles;
}

Box boundsOf(const Executor& executor, const Mask& mask) {
  const auto hasAny = [](Index count) { return count > 0; };
  Box box;
  for (int axis = 0; const std::vector<Index>& counts : countBySlice(executor, mask)) {
    const auto first = std::ranges::find_if(counts, hasAny);
    if (first == counts.end()) return {};
    box.first.at(axis) = first - counts.begin();
    box.shape.at(axis++) = std::ranges::find_if(counts.rbegin(), counts.rend(), hasAny).base() - first;
  }
  return box;
}

}  // namespace warplens
