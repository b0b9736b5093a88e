// The volume within a closed mesh is the sum of the cones from any one point to its triangles.
#pragma once

#include "compute/core/batch.hpp"
#include "compute/core/reproducible_sum.hpp"
#include "compute/core/surface.hpp"

namespace warplens::meshing {

/// Gives six times the signed volume of the tetrahedron between a triangle and an apex. An apex nearby keeps
/// the digits that the world's origin would lose.
WARPLENS_HD inline double sixfoldCone(const Surface::Vertex* vertices, const Surface::Triangle& triangle,
                                      const Surface::Vertex& apex) {
  const auto edgeTo = [&](int corner) {
    const Surface::Vertex& to = vertices[triangle[corner]];
    return std::array{double{to[0]} - apex[0], double{to[1]} - apex[1], double{to[2]} - apex[2]};
  };
  const auto a = edgeTo(0);
  const auto b = edgeTo(1);
  const auto c = edgeTo(2);
  return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
         a[2] * (b[0] * c[1] - b[1] * c[0]);
}

struct FindUsedVertices {
  struct Value {
    std::uint32_t first = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t last = 0;

    WARPLENS_HD void merge(const Value& other) {
      first = std::min(first, other.first);
      last = std::max(last, other.last);
    }
  };

  const Surface::Triangle* triangles;

  WARPLENS_HD void operator()(Index triangle, Value& used) const {
    for (const std::uint32_t vertex : triangles[triangle]) used.merge({vertex, vertex});
  }
};

struct AddCones {
  using Value = ReproducibleSum;

  const Surface::Triangle* triangles;
  Index count;
  /// They begin with the one numbered `firstVertex`.
  const Surface::Vertex* vertices;
  std::uint32_t firstVertex;
  Surface::Vertex apex;

  WARPLENS_HD Batch<double> operator()(Index batch) const {
    Batch<double> cones{};
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) {
      if (batch * batchSize + i >= count) break;
      Surface::Triangle triangle = triangles[batch * batchSize + i];
      for (std::uint32_t& vertex : triangle) vertex -= firstVertex;
      cones[i] = sixfoldCone(vertices, triangle, apex);
    }
    return cones;
  }
};

}  // namespace warplens::meshing
