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
      "Thickness", parameters);
}

}  // namespace

Analysis thicknessAnalysis() {
  return {makingMap({.id = "thickness",
                     .title = "Thickness",
                     .help = "Measure local thickness: the diameter of the largest ball that contains a "
                             "voxel and fits inside the mask",
                     .icon = "thickness",
                     .keywords = "local wall trabecular Tb.Th Tb.Sp separation pore size strut"}),
          runThickness};
}

}  // namespace warplens::analyses
