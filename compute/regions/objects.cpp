#include "compute/regions/objects.hpp"

#include "compute/backend/loops.hpp"
#include "compute/components/parts.hpp"
#include "compute/regions/object_rules.hpp"

namespace warplens {
namespace {

/// Selects the objects that have a part whose count is not 0.
Selection selectCounted(const Executor& executor, const measuring::Parts& parts,
                        const Buffer<Index>& counts) {
  std::vector<std::uint8_t> flags;
  for (const Index count : executor.download(parts.toRows<measuring::Sum>(executor, counts)))
    flags.push_back(count > 0 ? 1 : 0);
  return {executor.upload(flags), executor.shards().sum(std::ranges::count(flags, 1))};
}

}  // namespace

Selection objectsAt(const Executor& executor, const Labeling& objects, const Box& box,
                    std::span<const Shape> voxels) {
  const Range own = objects.runs.slab.voxels();
  std::vector<Index> places;
  for (const Shape& voxel : voxels) {
    if (box.contains(voxel) && own.contains(box.placeOf(voxel)))
      places.push_back(box.placeOf(voxel) - own.begin);
  }
  const Buffer<Index> uploaded = executor.upload(places);
  const measuring::Parts parts(executor, objects);
  const auto counts = executor.filled<Index>(parts.count());
  forEach(executor, uploaded.size(), regions::FlagObjectsAt{parts.view(), uploaded.data(), counts.data()});
  return selectCounted(executor, parts, counts);
}

Selection objectsIn(const Executor& executor, const Labeling& objects, const Mask& mask) {
  const measuring::Parts parts(executor, objects);
  const auto counts = executor.filled<Index>(parts.count());
  forEach(executor, mask.words.size(),
          regions::FlagObjectsIn{parts.view(), mask.words.data(), counts.data()});
  return selectCounted(executor, parts, counts);
}

std::vector<Shape> voxelsInside(const Executor& executor, const Labeling& objects, const Box& box,
                                const Selection& selection) {
  using regions::FindLongestRuns;
  const measuring::Parts parts(executor, objects);
  const auto flags = parts.flagsOf(executor, selection);
  const auto longest = executor.filled<Index>(parts.count());
  // A slab that begins within a word may overlap one more than it has.
  forEach(executor, objects.mask().words.size() + 1,
          FindLongestRuns{parts.view(), parts.firstVoxel(), flags.data(), longest.data()});
  std::vector<Shape> voxels;
  for (const Index run : executor.download(parts.toRows<measuring::Greatest<Index>>(executor, longest))) {
    if (run > 0) voxels.push_back(box.at(run % (Index{1} << FindLongestRuns::placeBits)));
  }
  return executor.shards().concatenated(std::move(voxels));
}

}  // namespace warplens
