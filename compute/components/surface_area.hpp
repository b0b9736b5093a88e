#pragma once

#include "compute/components/parts.hpp"

namespace warplens::measuring {

/// Of the object in each row, closed at the border and where it touches another. On a single slice it is the
/// perimeter times the slice's thickness.
Buffer<double> surfaceAreasOf(const Executor& executor, const Parts& parts, const Geometry& geometry);

/// The axis across a single slice, or -1.
inline int thinAxisOf(const Shape& shape) {
  const auto* thin = std::ranges::find(shape, 1);
  return thin == shape.end() ? -1 : static_cast<int>(thin - shape.begin());
}

}  // namespace warplens::measuring
