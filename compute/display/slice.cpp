#include "compute/display/slice.hpp"

#include "compute/backend/loops.hpp"
#include "compute/core/error.hpp"
#include "compute/display/rules.hpp"

namespace warplens {

Slice extractSlice(const Executor& executor, const Volume& volume, SlicePlane plane, Index position) {
  const Shape& shape = volume.shape;
  if (position < 0 || position >= shape.at(plane.normal())) throw Error("the slice lies outside the volume");

  const Shape strides{1, shape[0], shape[0] * shape[1]};
  const Index width = shape.at(plane.across);
  const Index height = shape.at(plane.up);
  const auto values = executor.allocate<float>(width * height);
  forEach(executor, values.size(),
          display::SampleSlice{volume.values.view(), position * strides.at(plane.normal()),
                               strides.at(plane.across), strides.at(plane.up), width, values.data()});
  return {width, height, executor.download(values)};
}

}  // namespace warplens
