#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/objects.hpp"
#include "compute/components/labels.hpp"

namespace warplens::analyses {
namespace {

Result runMeasure(const Executor& executor, const Value& data, const Json& /*parameters*/,
                  const RunContext& context) {
  const auto given = context.inputs.find("objects");
  Value labels = given != context.inputs.end() ? given->second : data;
  if (const auto* volume = std::get_if<Volume>(&labels))
    labels = VoxelLabels{*volume, labelingOf(executor, *volume)};
  const Foreground foreground = Foreground::of(executor, labels, context);
  const Labeling objects = foreground.objects(executor);
  Result result = describeForeground(executor, foreground.withMask(executor, foreground.mask));
  result.report["objects"] = objects.count;
  addObjectTable(executor, foreground, objects, std::get<Volume>(data), result);
  return result;
}

}  // namespace

Analysis measureAnalysis() {
  model::Input objects = maskInput("objects", "Labels", "A volume of labels; without it, FILE is the labels");
  objects.noneLabel = "The volume itself";
  return {{.id = "measure",
           .title = "Measure",
           .help = "Measure objects whose labels were made elsewhere, as components does",
           .purpose = Purpose::measure,
           .inputs = {scanInput(), objects, withinInput()},
           .outputs = objectTableOutputs()},
          runMeasure};
}

}  // namespace warplens::analyses
