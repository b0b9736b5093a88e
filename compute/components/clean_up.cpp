#include "compute/components/clean_up.hpp"

#include "compute/backend/loops.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/rules.hpp"

namespace warplens {
namespace {

Mask keepBySize(const Executor& executor, const Labeling& objects, const CleanUp& steps) {
  using namespace measuring;
  const Index words = objects.mask().words.size();
  const auto sizes = sizesOf(executor, objects);
  const Index only = steps.keepLargest ? reduce(executor, objects.count, FindLargest{sizes.data()}).place : 0;
  Mask kept = Mask::allocate(executor, objects.mask().shape);
  forEach(executor, words,
          KeepBySize{objects.view(), sizes.data(), steps.minVoxels, only, kept.words.data()});
  return kept;
}

}  // namespace

Mask joinedToBorder(const Executor& executor, const Mask& mask, Connectivity connectivity,
                    const Region& region) {
  return connectedTo(executor, onBorder(executor, mask, region), mask, connectivity);
}

Mask cleanUp(const Executor& executor, Mask mask, Connectivity connectivity, const CleanUp& steps,
             const Region& region) {
  if (steps.dropBorder) mask = without(executor, mask, joinedToBorder(executor, mask, connectivity, region));
  if (steps.minVoxels > 1 || steps.keepLargest)
    mask = keepBySize(executor, labelComponents(executor, mask, connectivity), steps);
  if (steps.fillHoles && voxelCount(mask.shape) > 1) {
    const auto restOf = [&](const Mask& removed) {
      return without(executor, region.value_or(Mask()), removed);
    };
    mask = restOf(joinedToBorder(executor, restOf(mask), Connectivity::faces, region));
  }
  return mask;
}

}  // namespace warplens
