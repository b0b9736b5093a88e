#include "compute/regions/pores.hpp"

#include "compute/components/clean_up.hpp"
#include "compute/masks/connect.hpp"
#include "compute/regions/draw.hpp"

namespace warplens {

PoreNetwork tracePores(const Executor& executor, const Mask& pores, Connectivity connectivity,
                       const Region& region) {
  PoreNetwork network{joinedToBorder(executor, pores, connectivity, region)};
  const Box bounds = region ? boundsOf(executor, *region) : Box{{}, pores.shape};
  for (int axis = 0; axis < 3; ++axis) {
    executor.report("Tracing the pores", axis, 3);
    Mask joined = network.open;
    for (int side = 0; side < 2; ++side) {
      Box end = bounds;
      end.shape.at(axis) = divideUp(bounds.shape.at(axis), 10);
      end.first.at(axis) += side * (bounds.shape.at(axis) - end.shape.at(axis));
      const Mask seeds = both(executor, onBorder(executor, joined, region, 1U << (2 * axis + side)),
                              drawSolid(executor, {pores.shape}, {.kind = Solid::Kind::box, .box = end}));
      joined = connectedTo(executor, seeds, joined, connectivity);
    }
    network.spanning.at(axis) = countVoxels(executor, joined);
  }
  return network;
}

}  // namespace warplens
