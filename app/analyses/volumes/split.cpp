#include "compute/split/split.hpp"

#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/objects.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/measure.hpp"
#include "compute/regions/objects.hpp"

namespace warplens::analyses {
namespace {

Labeling awayFromBorder(const Executor& executor, const Foreground& foreground, const Labeling& objects) {
  if (objects.count == 0) return objects;
  const Selection cut = objectsIn(executor, objects, onBorder(executor, objects.mask(), foreground.region));
  return restrictedTo(executor, objects, inverse(executor, maskOfSelected(executor, objects, cut)));
}

Result runSplit(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& context) {
  Foreground foreground = Foreground::of(executor, data, context);
  if (const auto given = optionalAt<int>(parameters, "connectivity"))
    foreground.connectivity = static_cast<Connectivity>(*given);
  const auto basins = context.reuse(static_cast<int>(foreground.connectivity), [&] {
    return findBasins(executor, foreground.mask, foreground.volume.geometry.spacing, foreground.connectivity);
  });
  const double depth = parameters["depth"];
  const bool dropsBorder = parameters["drop-border"];
  const Labeling objects = split(executor, basins, depth);
  Result result = describeLabels(executor, foreground,
                                 dropsBorder ? awayFromBorder(executor, foreground, objects) : objects);
  if (foreground.labels)
    result.notes.emplace_back("the labels that it reads are taken as a mask, and split anew");
  result.line = std::format("depth {}{}; {}", depth, dropsBorder ? ", none on the border" : "", result.line);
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
           .help = "Separate the objects that touch, at their narrow necks",
           .icon = "split",
           .purpose = Purpose::refine,
           .keywords = "watershed separate touching grains particles nuclei cells declump",
           .inputs = {maskInput(), withinInput()},
           .outputs = labelOutputs(),
           .fields = {depthField("depth", "Depth, voxels", 1),
                      {.id = "drop-border",
                       .label = "Drop objects on the border",
                       .help = "After splitting, drop the objects that touch a face of the volume or the "
                               "edge of the region",
                       .defaultValue = false,
                       .isQuick = true},
                      connectivity},
           .views = objectViews(),
           .mainNumber = "objects"},
          runSplit};
}

}  // namespace warplens::analyses
