#include "compute/regions/objects.hpp"

#include "compute/backend/loops.hpp"
#include "compute/regions/object_rules.hpp"

namespace warplens {

Selection objectsAt(const Executor& executor, const Labeling& objects, const Box& box,
                    std::span<const Shape> voxels) {
  std::vector<Index> places;
  for (const Shape& voxel : voxels) {
    if (box.contains(voxel)) places.push_back(box.placeOf(voxel));
  }
  const Buffer<Index> uploaded = executor.upload(places);
  const auto counts = executor.filled<Index>(objects.count);
  forEach(executor, uploaded.size(), regions::FlagObjectsAt{objects.view(), uploaded.data(), counts.data()});
  std::vector<std::uint8_t> flags;
  for (const Index count : executor.download(counts)) flags.push_back(count > 0 ? 1 : 0);
  return {executor.upload(flags), std::ranges::count(flags, 1)};
}

std::vector<Shape> voxelsInside(const Executor& executor, const Labeling& objects, const Box& box,
                                const Selection& selection) {
  using regions::FindLongestRuns;
  const auto longest = executor.filled<Index>(objects.count);
  forEach(executor, objects.mask().words.size(),
          FindLongestRuns{objects.view(), selection.flags.data(), longest.data()});
  std::vector<Shape> voxels;
  for (const Index run : executor.download(longest)) {
    if (run > 0) voxels.push_back(box.at(run % (Index{1} << FindLongestRuns::placeBits)));
  }
  return voxels;
}

}  // namespace warplens
