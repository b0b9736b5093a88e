#include "app/io/meshes/smooth_mesh.hpp"

#include <vtkCellArray.h>
#include <vtkNew.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkWindowedSincPolyDataFilter.h>

#include <cmath>
#include <format>
#include <future>
#include <numeric>

#include "app/io/meshes/reduce_mesh.hpp"
#include "app/io/meshes/vectors.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/core/host_memory.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/shards/gathering.hpp"
#include "compute/surface/volume_rules.hpp"

namespace warplens::io {
namespace {

using meshes::spanOf;
using meshes::stepBetween;

/// What the copies and their lists of neighbours take together.
constexpr Index workingBytesPerTriangle = 150;

/// Gives for each vertex the first one of its connected part.
std::vector<std::uint32_t> partsOf(const Surface& surface) {
  std::vector<std::uint32_t> parent(surface.vertices.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto rootOf = [&](std::uint32_t vertex) {
    while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  };
  for (const Surface::Triangle& triangle : spanOf(surface.triangles)) {
    const std::array roots{rootOf(triangle[0]), rootOf(triangle[1]), rootOf(triangle[2])};
    for (const std::uint32_t root : roots) parent[root] = std::ranges::min(roots);
  }
  for (std::uint32_t& first : parent) first = parent[first];
  return parent;
}

/// The filter takes a speck for noise, and draws it into a point.
void restoreSpecks(const Surface& rough, const Surface& smooth) {
  const std::vector<std::uint32_t> parts = partsOf(rough);
  std::vector<double> before(parts.size());
  std::vector<double> after(parts.size());
  for (const Surface::Triangle& triangle : spanOf(rough.triangles)) {
    const std::uint32_t part = parts[triangle[0]];
    before[part] += meshing::sixfoldCone(rough.vertices.data(), triangle, rough.vertices.data()[part]);
    after[part] += meshing::sixfoldCone(smooth.vertices.data(), triangle, smooth.vertices.data()[part]);
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (after[parts[i]] / before[parts[i]] < 0.5) smooth.vertices.data()[i] = rough.vertices.data()[i];
  }
}

/// The points are doubles, and measured from `anchor`, since the filter's error grows with their size.
void fillMesh(vtkPolyData& mesh, const Surface& surface, const Surface::Vertex& anchor) {
  const vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  points->SetNumberOfPoints(surface.vertices.size());
  for (vtkIdType i = 0; const Surface::Vertex& vertex : spanOf(surface.vertices))
    points->SetPoint(i++, stepBetween(anchor, vertex).data());
  const vtkNew<vtkCellArray> cells;
  cells->AllocateExact(surface.triangles.size(), 3 * surface.triangles.size());
  for (const auto& [a, b, c] : spanOf(surface.triangles)) cells->InsertNextCell({a, b, c});
  mesh.SetPoints(points);
  mesh.SetPolys(cells);
}

/// The filter gets a thread of its own, since it tells no progress at which it could be stopped.
void runFilter(const Executor& executor, vtkAlgorithm& filter) {
  std::future<void> work = std::async(std::launch::async, [&] { filter.Update(); });
  try {
    while (work.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout)
      executor.report("Smoothing", 0, 1);
  } catch (const Cancelled&) {
    filter.SetAbortExecuteAndUpdateTime();
    throw;
  }
  work.get();
}

Surface smoothed(const Executor& executor, const Surface& rough, int iterations) {
  executor.report("Smoothing", 0, 1);
  const Surface::Vertex anchor = *rough.vertices.data();
  const vtkNew<vtkPolyData> mesh;
  fillMesh(*mesh, rough, anchor);
  const vtkNew<vtkWindowedSincPolyDataFilter> filter;
  filter->SetInputData(mesh);
  filter->SetNumberOfIterations(std::max(iterations, 2));  // One term is too few to make the filter of.
  filter->NormalizeCoordinatesOn();
  runFilter(executor, *filter);

  Surface smooth{hostBuffer<Surface::Vertex>(rough.vertices.size()), rough.triangles, rough.anatomical};
  vtkPoints& points = *filter->GetOutput()->GetPoints();
  for (vtkIdType i = 0; Surface::Vertex& vertex : spanOf(smooth.vertices)) {
    const double* point = points.GetPoint(i++);
    for (int axis = 0; axis < 3; ++axis) vertex.at(axis) = static_cast<float>(point[axis] + anchor.at(axis));
  }
  restoreSpecks(rough, smooth);
  return smooth;
}

Surface smoothedAndReduced(const Executor& executor, const Surface& whole, int iterations, double keptShare) {
  const Index triangles = whole.triangles.size();
  const auto claim = claimHostMemory(triangles * workingBytesPerTriangle);
  Surface result = std::get<Surface>(toHost(executor, whole));
  if (iterations > 0) result = smoothed(executor, result, iterations);
  if (keptShare < 1)
    result = meshes::reduceMesh(executor, result, std::llround(keptShare * static_cast<double>(triangles)));
  return std::get<Surface>(toDevice(executor, std::move(result)));
}

/// Moves vertices and triangles between the ranks. `share` gives this rank's range of that many.
Surface sharedOut(const Executor& executor, const Surface& surface,
                  const std::function<Range(Index)>& share) {
  const auto fetch = [&](const auto& part) {
    return fetchRange(executor, part, share(executor.shards().sum(part.size())));
  };
  return {fetch(surface.vertices), fetch(surface.triangles), surface.anatomical};
}

}  // namespace

Surface smoothMesh(const Executor& executor, const Surface& surface, int iterations, double keptShare) {
  const Shards& shards = executor.shards();
  const Index triangles = shards.sum(surface.triangles.size());
  if (triangles == 0 || (iterations <= 0 && keptShare >= 1))
    return std::get<Surface>(toDevice(executor, surface));
  if (triangles > mostSmoothedTriangles) {
    throw Error(
        std::format("the surface has {}, and at most {} can be smoothed or reduced; crop the scan, or "
                    "leave out small objects",
                    formatCount(triangles, "triangle"), formatCount(mostSmoothedTriangles)));
  }
  Surface result;
  runGathered(
      shards,
      "a mesh is smoothed on one shard, which has too little memory for this one; crop the scan, leave "
      "out small objects, or use a machine with more memory",
      [&] {
        result =
            sharedOut(executor, surface, [&](Index all) { return Range{0, shards.isFirst() ? all : 0}; });
        if (shards.isFirst()) result = smoothedAndReduced(executor.alone(), result, iterations, keptShare);
      });
  return sharedOut(executor, result, [&](Index all) { return shards.evenly(all).own(); });
}

}  // namespace warplens::io
