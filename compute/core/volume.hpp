#pragma once

#include <optional>

#include "base/geometry.hpp"
#include "compute/core/array.hpp"

namespace warplens {

/// The volume that a crop was cut from.
struct Frame {
  Shape shape{};
  Vector3 origin{};
  /// Its index of the crop's first voxel.
  Shape corner{};
};

struct Volume {
  Shape shape{};
  /// They are those of this rank's slab; see masks/slabs.hpp.
  Array values;
  Geometry geometry;
  /// Set for a crop, so that what is found in it can be told in the indices of the whole.
  std::optional<Frame> frame;

  [[nodiscard]] Shape wholeShape() const { return frame ? frame->shape : shape; }
  [[nodiscard]] Geometry wholeGeometry() const {
    Geometry whole = geometry;
    if (frame) whole.origin = frame->origin;
    return whole;
  }
  [[nodiscard]] Box box() const { return {frame ? frame->corner : Shape{}, shape}; }
  [[nodiscard]] Volume withValues(Array other) const { return {shape, std::move(other), geometry, frame}; }
};

}  // namespace warplens
