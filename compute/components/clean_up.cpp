#include "compute/components/clean_up.hpp"

#include "compute/backend/loops.hpp"
#include "compute/components/rules.hpp"

namespace warplens {
namespace {

Mask keepBySize(const Executor& executor, const Labeling& objects, const CleanUp& steps) {
  using namespace measuring;
  const Parts parts(executor, objects);
  const auto ofRows = sizesOf(executor, parts);
  const Index only =
      steps.keepLargest
          ? reduce(executor, ofRows.size(), FindLargest{ofRows.data(), parts.rows().begin + 1}).place
          : 0;
  const auto sizes = parts.toParts(executor, ofRows);
  Mask kept = Mask::allocate(executor, objects.mask().shape);
  forEach(executor, kept.words.size(),
          KeepBySize{parts.view(), sizes.data(), steps.minVoxels, only, kept.words.data()});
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
