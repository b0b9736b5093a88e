#pragma once

#include <array>
#include <string>

#include "compute/core/buffer.hpp"

namespace warplens {

/// A closed mesh in a volume's world.
struct Surface {
  using Vertex = std::array<float, 3>;
  /// Its vertices, anticlockwise as seen from outside.
  using Triangle = std::array<std::uint32_t, 3>;

  Buffer<Vertex> vertices;
  Buffer<Triangle> triangles;
  /// As in Geometry.
  bool anatomical = false;
};

}  // namespace warplens
