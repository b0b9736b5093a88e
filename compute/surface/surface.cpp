#include "compute/surface/surface.hpp"

#include <format>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/surface/rules.hpp"

namespace warplens {

Surface extractSurface(const Executor& executor, const Mask& mask, const Geometry& geometry,
                       Connectivity connectivity) {
  const auto cases = executor.upload(meshing::cellCases(connectivity != Connectivity::faces));
  const meshing::Cells cells{mask.view(), mask.shape, cases.data()};
  const Index strips = voxelCount(cells.strips());
  const auto earlierVertices = executor.allocate<Index>(strips);
  const auto earlierTriangles = executor.allocate<Index>(strips);
  executor.report("Finding the surface", 0, 2);
  forEach(executor, strips, meshing::CountPieces{cells, earlierVertices.data(), earlierTriangles.data()},
          segmenting::wordBits);
  const Index vertices = exclusiveSum(executor, earlierVertices);
  const Index triangles = exclusiveSum(executor, earlierTriangles);
  if (!std::in_range<std::uint32_t>(std::max(vertices, triangles))) {
    throw Error(std::format("the surface has {}, more than a file can number; crop or smooth the volume",
                            formatCount(triangles, "triangle")));
  }

  executor.report("Finding the surface", 1, 2);
  Surface surface{executor.allocate<Surface::Vertex>(vertices),
                  executor.allocate<Surface::Triangle>(triangles), geometry.anatomical};
  forEach(executor, strips,
          meshing::WritePieces{cells, earlierVertices.data(), earlierTriangles.data(), geometry.affine(),
                               geometry.determinant() < 0, surface.vertices.data(), surface.triangles.data()},
          segmenting::wordBits);
  return surface;
}

}  // namespace warplens
