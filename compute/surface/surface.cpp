#include "compute/surface/surface.hpp"

#include <format>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/surface/rules.hpp"

namespace warplens {
namespace {

/// A rank has the cells that end in its slices, and the holder of the last slice also has those beyond it.
Range ownLayersOfCells(const Executor& executor, const Shape& shape) {
  const Range own = executor.shards().slabOf(shape).slices;
  if (own.empty()) return {};
  return {own.begin, own.end == shape[2] ? own.end + 1 : own.end};
}

}  // namespace

Surface extractSurface(const Executor& executor, const Mask& mask, const Geometry& geometry,
                       Connectivity connectivity) {
  const auto cases = executor.upload(meshing::cellCases(connectivity != Connectivity::faces));
  const Shape& shape = mask.shape;
  const Range own = ownLayersOfCells(executor, shape);
  const Range layers{std::max<Index>(own.begin - 1, 0), own.end};
  const Slab halo = Slab::of(shape, Range{layers.begin - 1, layers.end}.within({0, shape[2]}));
  const Mask block = fetchBlock(executor, mask, halo.slices);
  const Shape layer{divideUp(shape[0] + 1, segmenting::wordBits), shape[1] + 1, 1};
  const meshing::Cells cells{block.view(), halo.box(), Slab::of(layer, layers).box(), cases.data()};
  const Index strips = voxelCount(cells.strips.shape);
  const auto earlierVertices = executor.allocate<Index>(strips);
  const auto earlierTriangles = executor.allocate<Index>(strips);
  executor.report("Finding the surface", 0, 2);
  forEach(executor, strips, meshing::CountPieces{cells, earlierVertices.data(), earlierTriangles.data()},
          segmenting::wordBits);
  const Index numberedVertices = exclusiveSum(executor, earlierVertices);
  const Index numberedTriangles = exclusiveSum(executor, earlierTriangles);
  meshing::Borrowed borrowed;
  if (layers != own) {
    const Index first = voxelCount(layer);
    borrowed = {first, executor.download(earlierVertices.data() + first, 1).front(),
                executor.download(earlierTriangles.data() + first, 1).front()};
  }
  const Partition vertices = executor.shards().partitionOf(numberedVertices - borrowed.vertices);
  const Partition triangles = executor.shards().partitionOf(numberedTriangles - borrowed.triangles);
  if (!std::in_range<std::uint32_t>(std::max(vertices.total(), triangles.total()))) {
    throw Error(std::format("the surface has {}, more than a file can number; crop or smooth the volume",
                            formatCount(triangles.total(), "triangle")));
  }

  executor.report("Finding the surface", 1, 2);
  Surface surface{executor.allocate<Surface::Vertex>(vertices.own().size()),
                  executor.allocate<Surface::Triangle>(triangles.own().size()), geometry.anatomical};
  forEach(executor, strips - borrowed.strips,
          meshing::WritePieces{cells, earlierVertices.data(), earlierTriangles.data(), borrowed,
                               vertices.own().begin, geometry.affine(), geometry.determinant() < 0,
                               surface.vertices.data(), surface.triangles.data()},
          segmenting::wordBits);
  return surface;
}

}  // namespace warplens
