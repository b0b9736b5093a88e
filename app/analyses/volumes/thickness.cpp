#include "compute/distance/thickness.hpp"

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/distribution.hpp"

namespace warplens::analyses {
namespace {

Result runThickness(const Executor& executor, const Value& data, const Json& parameters,
                    const RunContext& context) {
  const Foreground foreground = measuredSide(executor, Foreground::of(executor, data, context), parameters);
  return describeMap(
      executor, foreground,
      localThickness(executor, foreground.mask, foreground.volume.geometry.spacing, foreground.region),
      "Thickness");
}

}  // namespace

Analysis thicknessAnalysis() {
  return {makingMap({.id = "thickness",
                     .title = "Thickness",
                     .help = "Give each voxel of a mask the diameter of the largest ball that fits around it",
                     .icon = "thickness",
                     .keywords = "local wall trabecular Tb.Th Tb.Sp separation pore size strut"}),
          runThickness};
}

}  // namespace warplens::analyses
