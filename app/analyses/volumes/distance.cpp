#include "compute/distance/distance.hpp"

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/distribution.hpp"

namespace warplens::analyses {
namespace {

Result runDistance(const Executor& executor, const Value& data, const Json& parameters,
                   const RunContext& context) {
  const Foreground foreground = measuredSide(executor, Foreground::of(executor, data, context), parameters);
  return describeMap(
      executor, foreground,
      distanceMap(executor, foreground.mask, foreground.volume.geometry.spacing, foreground.region),
      "Distance", parameters);
}

}  // namespace

Analysis distanceAnalysis() {
  return {makingMap({.id = "distance",
                     .title = "Distance",
                     .help = "Give each voxel of a mask its distance from the background",
                     .icon = "distance",
                     .keywords = "transform map EDT Euclidean depth"}),
          runDistance};
}

}  // namespace warplens::analyses
