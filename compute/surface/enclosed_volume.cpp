#include "compute/backend/summing.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/surface/surface.hpp"
#include "compute/surface/volume_rules.hpp"

namespace warplens {

double enclosedVolume(const Executor& executor, const Surface& surface) {
  const Index count = surface.triangles.size();
  if (executor.shards().sum(count) == 0) return 0;
  const auto used = reduce(executor.alone(), count, meshing::FindUsedVertices{surface.triangles.data()});
  const auto vertices =
      fetchRange(executor, surface.vertices, count > 0 ? Range{used.first, Index{used.last} + 1} : Range{});
  const Surface::Vertex apex = executor.download(fetchRange(executor, surface.vertices, {0, 1})).front();
  const meshing::AddCones cones{surface.triangles.data(), count, vertices.data(), used.first, apex};
  return sumRows(executor, count, cones).total() / 6;
}

}  // namespace warplens
