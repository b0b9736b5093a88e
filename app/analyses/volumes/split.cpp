#include "compute/split/split.hpp"

#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/objects.hpp"

namespace warplens::analyses {
namespace {

Result runSplit(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& context) {
  Foreground foreground = Foreground::of(executor, data, context);
  if (const auto given = optionalAt<int>(parameters, "connectivity"))
    foreground.connectivity = static_cast<Connectivity>(*given);
  const auto basins = context.reuse(static_cast<int>(foreground.connectivity), [&] {
    return findBasins(executor, foreground.mask, foreground.volume.geometry.spacing, foreground.connectivity);
  });
  const double depth = parameters["depth"];
  Result result = describeLabels(executor, foreground, split(executor, basins, depth));
  if (foreground.labels)
    result.notes.emplace_back("the labels that it reads are taken as a mask, and split anew");
  result.line = std::format("depth {}; {}", depth, result.line);
  return result;
}

}  // namespace

Analysis splitAnalysis() {
  Field connectivity = connectivityField();
  connectivity.help += ". By default it is as for the mask, or 6";
  connectivity.defaultValue = nullptr;
  connectivity.inForm = false;
  return {{.id = "split",
           .title = "Split",
           .help = "Part the objects that touch, at their necks",
           .icon = "split",
           .purpose = Purpose::refine,
           .keywords = "watershed separate touching grains particles nuclei cells declump",
           .inputs = {maskInput(), withinInput()},
           .outputs = labelOutputs(),
           .fields = {depthField("depth", "Depth, voxels", 1), connectivity},
           .views = objectViews(),
           .mainNumber = "objects"},
          runSplit};
}

}  // namespace warplens::analyses
