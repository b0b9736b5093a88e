#include "compute/backend/loops.hpp"
#include "compute/filter/crop_rules.hpp"
#include "compute/filter/filter.hpp"

namespace warplens {

Volume crop(const Executor& executor, const Volume& volume, const Box& box) {
  if (box == volume.box()) return volume;
  const ArrayView from = volume.values.view();
  const Index voxels = voxelCount(box.shape);
  Volume part{box.shape,
              executor.makeArray(from.type, voxels, from.rescale,
                                 [&](ArrayWriter to) {
                                   forEach(executor, voxels,
                                           filtering::CopyBox{box, from, volume.box(), to.data, box});
                                 }),
              volume.geometry, Frame{volume.wholeShape(), volume.wholeGeometry().origin, box.first}};
  part.geometry.origin = volume.wholeGeometry().affine()(toVector(box.first));
  return part;
}

Volume uncrop(const Executor& executor, const Volume& volume, std::uint8_t padding) {
  if (!volume.frame) return volume;
  const ArrayView from = volume.values.view();
  const Shape& shape = volume.frame->shape;
  const auto bytes = executor.filled<std::byte>(voxelCount(shape) * sizeOf(from.type), padding);
  forEach(executor, from.size,
          filtering::CopyBox{volume.box(), from, volume.box(), bytes.data(), {{}, shape}});
  return {shape, {from.type, bytes, {}, from.rescale}, volume.wholeGeometry()};
}

}  // namespace warplens
