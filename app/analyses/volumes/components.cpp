#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/objects.hpp"
#include "compute/split/split.hpp"

namespace warplens::analyses {
namespace {

Result runComponents(const Executor& executor, const Value& data, const Json& parameters,
                     const RunContext& context) {
  const Value& input = context.inputs.at("mask");
  const Foreground foreground = Foreground::of(executor, input, context);
  const auto depth = optionalAt<double>(parameters, "split");
  const Labeling objects =
      depth ? split(executor,
                    findBasins(executor, foreground.mask, foreground.volume.geometry.spacing,
                               foreground.connectivity),
                    *depth)
            : foreground.objects(executor);
  const auto* mask = std::get_if<VoxelMask>(&input);
  const bool isAsFound = mask != nullptr && !context.inputs.contains(model::regionInput);
  Result result =
      describeForeground(executor, isAsFound ? *mask : foreground.withMask(executor, foreground.mask));
  result.report["components"] = objects.count;
  addObjectTable(executor, foreground, objects, std::get<Volume>(data), result);
  if (!depth && !foreground.labels &&
      2 * result.report["largest"].get<Index>() > result.report["foreground"].get<Index>())
    result.headlines.insert(result.headlines.begin() + 1, {"If they touch", "Add step > Split", true});
  return result;
}

}  // namespace

Analysis componentsAnalysis() {
  model::Input scan = scanInput();
  scan.label = "Values of";
  model::Input mask = maskInput("mask", "Objects of");
  mask.madeBy = "hysteresis";
  Field depth = depthField("split", "Split depth", nullptr);
  depth.inForm = false;
  return {
      {.id = "components",
       .title = "Objects",
       .help = "Measure the size, shape and brightness of each object",
       .icon = "components",
       .shortcut = "Ctrl+0",
       .purpose = Purpose::measure,
       .keywords = "label particles connected components count regionprops intensity sphericity Feret D50",
       .inputs = {scan, mask, withinInput()},
       .outputs = objectTableOutputs(),
       .fields = {depth},
       .views = objectViews("labels"),
       .hasButton = true,
       .mainNumber = "components"},
      runComponents};
}

}  // namespace warplens::analyses
