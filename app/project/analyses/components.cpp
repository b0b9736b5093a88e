#include "app/project/analyses/analyses.hpp"
#include "app/project/analyses/segmenting.hpp"
#include "app/project/document.hpp"
#include "base/format.hpp"
#include "compute/components/measure.hpp"
#include "compute/filter/filter.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::project {
namespace {

Result runComponents(const Executor& executor, const Dataset& data, const Json& parameters,
                     const RunContext& /*context*/) {
  const auto& volume = std::get<Volume>(data);
  const HysteresisParameters settings = hysteresisParameters(executor, volume, parameters);
  const Segmentation found = hysteresis(executor, volume, settings);
  const Labeling objects = labelComponents(executor, found.masks.foreground, settings.connectivity);
  const Table table = measureObjects(executor, volume, objects);
  const auto largest = static_cast<Index>(summarize(executor, table.find("voxels")->values).storedMax);

  Result result = describeForeground(volume, found, settings, parameters);
  result.report.update({{"components", objects.count}, {"largest", largest}});
  result.figures.insert(result.figures.begin(), {"Objects", formatCount(objects.count)});
  result.figures.push_back({"Largest", formatCount(largest, "voxel")});
  if (const std::string size = formatVolume(volume.geometry, largest); !size.empty())
    result.figures.push_back({"Largest volume", size});
  result.output = table;
  result.extras = {{"labels",
                    [volume, objects](const Executor& where) {
                      return uncrop(where, volume.withValues(paintLabels(where, objects)));
                    }},
                   {"mask", maskMaker(volume, found)},
                   {"surface", surfaceMaker(volume, objects.mask(), settings.connectivity)}};
  result.extrasOfSelected[Product::selectedMask] = [volume, objects](const Executor& where,
                                                                     const Selection& selection) {
    return maskMaker(volume, {.masks = {.foreground = maskOfSelected(where, objects, selection)}})(where);
  };
  result.extrasOfSelected[Product::selectedSurface] = [volume, objects, settings](
                                                          const Executor& where, const Selection& selection) {
    return surfaceMaker(volume, maskOfSelected(where, objects, selection), settings.connectivity)(where);
  };
  result.picture = ObjectPicture{volume, objects};
  return result;
}

}  // namespace

Analysis componentsAnalysis() {
  return {.id = "components",
          .title = "Objects",
          .help = "Measure each connected object that hysteresis finds",
          .accepts = {DataKind::volume},
          .gives = DataKind::table,
          .extends = "hysteresis",
          .fields = segmentationFields(),
          .extras = {{.id = "labels",
                      .label = "Labels",
                      .help = "Write a volume with each voxel's label",
                      .kind = DataKind::volume,
                      .alias = "labels"},
                     {"mask", "Mask", "Write the mask, as hysteresis does", DataKind::volume},
                     surfaceExtra()},
          .run = runComponents};
}

}  // namespace warplens::project
