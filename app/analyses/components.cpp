#include "app/analyses/registry.hpp"
#include "app/analyses/support/segmenting.hpp"
#include "base/format.hpp"
#include "compute/components/measure.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

Result runComponents(const Executor& executor, const Value& data, const Json& /*parameters*/,
                     const RunContext& context) {
  const auto& volume = std::get<Volume>(data);
  const auto& mask = std::get<VoxelMask>(context.inputs.at("mask"));
  if (mask.volume.shape != volume.shape) throw Error("the mask and the volume have different shapes");
  const Connectivity connectivity = mask.settings.connectivity;
  const Labeling objects = labelComponents(executor, mask.found.masks.foreground, connectivity);
  const Table table = measureObjects(executor, volume, objects);
  const auto largest = static_cast<Index>(summarize(executor, table.find("voxels")->values).storedMax);

  Result result = describeForeground(mask);
  result.report.update({{"components", objects.count}, {"largest", largest}});
  result.headlines.insert(result.headlines.begin(), {"Objects", formatCount(objects.count)});
  result.headlines.push_back({"Largest", formatCount(largest, "voxel")});
  if (const std::string size = formatVolume(volume.geometry, largest); !size.empty())
    result.headlines.push_back({"Largest volume", size});
  result.output = table;
  result.extras = {{"labels", [labels = VoxelLabels{volume, objects, connectivity}](
                                  const Executor& /*where*/) { return labels; }},
                   {"mask", [mask](const Executor& /*where*/) { return mask; }},
                   {"surface", surfaceMaker(volume, objects.mask(), connectivity)}};
  return result;
}

}  // namespace

Analysis componentsAnalysis() {
  // Size and brightness tell objects apart; most other columns repeat them, or say where an object is.
  const model::Output table{
      .describes = "labels",
      .featured = {"diameter", "mean", "volume", "max", "min", "centroid_x", "centroid_y", "centroid_z"}};
  return {{.id = "components",
           .title = "Objects",
           .help = "Measure each connected object that hysteresis finds",
           .icon = "components",
           .shortcut = "Ctrl+0",
           .purpose = Purpose::measure,
           .keywords = "label particles connected components count",
           .inputs = {{.accepts = {PortKind::volume}}, {"mask", {PortKind::mask}, "hysteresis"}},
           .outputs = {table,
                       {.id = "labels",
                        .kind = PortKind::labels,
                        .label = "Labels",
                        .help = "Write a volume with each voxel's label",
                        .alias = "labels"},
                       {"mask", PortKind::mask, "Mask", "Write the mask, as hysteresis does"},
                       surfaceOutput()},
           .views = {{.kind = ViewKind::overlay, .output = "labels"}}},
          runComponents};
}

}  // namespace warplens::analyses
