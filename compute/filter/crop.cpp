#include "base/drawing.hpp"
#include "compute/backend/loops.hpp"
#include "compute/filter/crop_rules.hpp"
#include "compute/filter/filter.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/shards/boxes.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {

Volume crop(const Executor& executor, const Volume& volume, const Box& box) {
  if (box == volume.box()) return volume;
  const ArrayView from = volume.values.view();
  const Box held = ownPartOf(executor.shards(), volume.box());
  const Box kept = intersection(held, box);
  const Index voxels = voxelCount(kept.shape);
  const Array values = executor.makeArray(from.type, voxels, from.rescale, [&](ArrayWriter to) {
    forEach(executor, voxels, filtering::CopyBox{kept, from, held, to.data, kept});
  });
  Volume part{box.shape, fetchRange(executor, values, executor.shards().slabOf(box.shape).voxels()),
              volume.geometry, Frame{volume.wholeShape(), volume.wholeGeometry().origin, box.first}};
  part.geometry.origin = volume.wholeGeometry().affine()(toVector(box.first));
  return part;
}

Volume uncrop(const Executor& executor, const Volume& volume, std::uint8_t padding) {
  if (!volume.frame) return volume;
  const Shape& shape = volume.frame->shape;
  const Box own = executor.shards().slabOf(shape).box();
  const Range slices = slicesLevelWith(volume.box(), own);
  const Box part = slicesOf(volume.box(), slices);
  const Array from = fetchBlock(executor, volume, slices).values;
  const auto bytes = executor.filled<std::byte>(voxelCount(own.shape) * sizeOf(from.type()), padding);
  forEach(executor, from.size(), filtering::CopyBox{part, from.view(), part, bytes.data(), own});
  return {shape, {from.type(), bytes, {}, from.rescale()}, volume.wholeGeometry()};
}

}  // namespace warplens
