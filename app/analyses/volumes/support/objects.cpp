#include "app/analyses/volumes/support/objects.hpp"

#include <format>
#include <numbers>

#include "app/analyses/volumes/support/distribution.hpp"
#include "base/format.hpp"
#include "base/units.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/measure.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/histogram/weighted.hpp"
#include "compute/summary/summary.hpp"
#include "compute/summary/weighted.hpp"

namespace warplens::analyses {
namespace {

/// Gives the diameter of a ball of each volume, or on a single slice that of a disc of each area.
Array equivalentDiameters(const Executor& executor, const Volume& volume, const Array& voxels) {
  const auto* thin = std::ranges::find(volume.shape, 1);
  const double size = volume.geometry.voxelVolume() / std::numbers::pi;
  const std::string formula =
      thin == volume.shape.end()
          ? std::format("(voxels * {}) ^ (1 / 3)", 6 * size)
          : std::format("sqrt(voxels * {})",
                        4 * size / volume.geometry.spacing.at(thin - volume.shape.begin()));
  return derive(executor, {{{"voxels", voxels}}}, {formula}).values;
}

void addUnits(Table& table, const Geometry& geometry) {
  const std::map<std::string_view, int> powers{{"volume", 3}, {"surface", 2}, {"diameter", 1},
                                               {"axis", 1},   {"feret", 1},   {"position", 1}};
  for (Column& column : table.columns) {
    const std::string stem = column.name.substr(0, column.name.find('_'));
    if (powers.contains(stem)) column.unit = formatUnit(geometry.lengthUnit(), powers.at(stem));
    if (stem == "azimuth" || stem == "elevation") column.unit = "degrees";
    if (stem == "diameter") column.label = "equivalent diameter";
  }
}

/// Adds the count of the objects and the distribution of their sizes to a result.
void describeSizes(const Executor& executor, const Volume& volume, const Labeling& objects, Result& result) {
  const std::string unit = volume.geometry.lengthUnit();
  model::Distribution sizes{"Equivalent diameter, " + formatUnit(unit)};
  Index largest = 0;
  Index specks = 0;
  if (objects.count > 0) {
    const Array voxels(sizesOf(executor, objects));
    const Array diameters = equivalentDiameters(executor, volume, voxels);
    const Summary summary = summarize(executor, voxels);
    const HistogramParameters binning{.bins = std::clamp<Index>(pleasantBinCount(objects.count), 10, 60)};
    largest = static_cast<Index>(summary.storedMax);
    // Beside real objects, these are mostly noise that would spoil the count.
    if (largest >= 1000) specks = histogram(executor, voxels, {1, Interval{0, 9.5}}).counts.front();
    sizes.histogram = histogram(executor, diameters, binning);
    sizes.volumeShares = weighHistogram(executor, diameters, voxels, sizes.histogram, binning).front();
    for (double& share : sizes.volumeShares)
      share *= 100 / (summary.mean * static_cast<double>(objects.count));
    std::ranges::copy(weightedQuantiles(executor, diameters, voxels, {0.1, 0.5, 0.9}), sizes.deciles.begin());
  }
  result.headlines.insert(result.headlines.begin(), {"Objects", formatCount(objects.count)});
  if (specks > 0)
    result.headlines.insert(result.headlines.begin() + 1, {"Under 10 voxels", formatCount(specks)});
  addDeciles(sizes, unit, result);
  result.report["largest"] = largest;
  result.headlines.push_back({"Largest", formatCount(largest, "voxel")});
  if (const std::string size = formatVolume(volume.geometry, largest); !size.empty())
    result.headlines.push_back({"Largest volume", size});
  result.line = formatCount(objects.count, "object");
  result.extras[distributionOutput().id] = distributionMaker(sizes, "objects");
  result.view = model::ObjectsData{std::move(sizes)};
}

}  // namespace

Value asMaskOrLabels(const Executor& executor, const Volume& file) {
  const Labeling objects = labelingOf(executor, file);
  return objects.count > 1 ? Value(VoxelLabels{file, objects}) : file;
}

Result describeLabels(const Executor& executor, const Foreground& foreground, const Labeling& objects) {
  Result result = describeForeground(executor, foreground.withMask(executor, objects.mask()));
  result.report["objects"] = objects.count;
  describeSizes(executor, foreground.volume, objects, result);
  result.output = foreground.withLabels(objects);
  return result;
}

Table tabulateObjects(const Executor& executor, const Foreground& foreground, const Labeling& objects,
                      const Volume& scan) {
  Table table =
      measureObjects(executor, foreground.volume.withValues(scan.values), objects, foreground.region);
  addUnits(table, foreground.volume.geometry);
  return table;
}

void addObjectTable(const Executor& executor, const Foreground& foreground, const Labeling& objects,
                    const Volume& scan, Result& result) {
  result.extras["labels"] = [labels = foreground.withLabels(objects)](const Executor& /*where*/) {
    return labels;
  };
  result.extras["mask"] = [mask = result.output](const Executor& /*where*/) { return mask; };
  result.output = tabulateObjects(executor, foreground, objects, scan);
  describeSizes(executor, foreground.volume, objects, result);
}

std::vector<model::Output> labelOutputs() {
  return {{.kind = PortKind::labels}, surfaceOutput(), distributionOutput()};
}

std::vector<model::Output> objectTableOutputs() {
  // Size and brightness tell objects apart; most other columns repeat them, or say where an object is.
  return {{.describes = "labels",
           .featured = {"diameter", "mean", "volume", "sphericity", "max", "min", "centroid_x", "centroid_y",
                        "centroid_z"}},
          {.id = "labels",
           .kind = PortKind::labels,
           .label = "Labels",
           .help = "Write a volume with each voxel's label",
           .alias = "labels"},
          {"mask", PortKind::mask, "Mask", "Write the mask, as hysteresis does"},
          surfaceOutput(),
          distributionOutput()};
}

std::vector<model::View> objectViews(const std::string& labelsOutput) {
  return {{.kind = ViewKind::overlay, .output = labelsOutput}, {ViewKind::distribution, "Sizes"}};
}

Field depthField(std::string id, std::string label, Json defaultValue) {
  return {.id = std::move(id),
          .label = std::move(label),
          .help =
              "Split an object at a neck whose radius is at least this much less than that of the smaller "
              "part. A lower depth gives more parts. The unit is a voxel's shortest edge",
          .kind = FieldKind::number,
          .defaultValue = std::move(defaultValue),
          .min = 0,
          .max = 1e6,
          .sliderMax = 8,
          .sliderStep = 0.1};
}

}  // namespace warplens::analyses
