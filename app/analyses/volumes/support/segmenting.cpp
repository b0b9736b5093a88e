#include "app/analyses/volumes/support/segmenting.hpp"

#include <format>

#include "base/format.hpp"
#include "base/units.hpp"
#include "compute/components/labels.hpp"
#include "compute/surface/surface.hpp"

namespace warplens::analyses {

std::string formatVolume(const Geometry& geometry, Index voxels) {
  if (!geometry.hasSize()) return {};
  const double volume = static_cast<double>(voxels) * geometry.voxelVolume();
  // Clinicians give volumes in millilitres.
  if (geometry.anatomical && geometry.unit == "mm" && volume >= 100)
    return formatNumber(volume / 1000, 4) + " mL";
  return formatMeasure(volume, geometry.lengthUnit(), 3);
}

std::string formatPercent(Index part, Index whole) {
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(std::max<Index>(whole, 1));
  return (percent < 1 ? formatNumber(percent, 2) : formatDecimals(percent, 2)) + " %";
}

Result describeForeground(const Executor& executor, const VoxelMask& mask) {
  const auto& [volume, found, settings, hasThresholds, isFitted] = mask;
  const auto foreground = static_cast<double>(found.foreground);
  const Index counted = countRegion(executor, volume, settings.within);
  const std::string size = formatVolume(volume.geometry, found.foreground);
  Result result{
      .report = {{"foreground", found.foreground},
                 {"fraction", foreground / static_cast<double>(counted)},
                 {"volume", foreground * volume.geometry.voxelVolume()},
                 {"unit", volume.geometry.unit}},
      .headlines = {{"Foreground", formatShare(found.foreground, counted)},
                    {"Its volume", size.empty() ? "set a size in Prepare" : size, size.empty()}},
      .line =
          formatPercent(found.foreground, counted) + (settings.within ? " of the region" : " of the voxels"),
      .output = mask,
      .extras = {{surfaceOutput().id, surfaceMaker(volume, found.masks.foreground, settings.connectivity)}},
      .view = model::MaskData{{"", "Foreground"}}};
  if (settings.within) {
    result.report["region"] = counted;
    result.headlines.push_back({"Of a region of", formatCount(counted, "voxel")});
  }
  if (!hasThresholds) return result;
  result.chosen = {{"low", settings.low}, {"high", settings.high}};
  result.report["missing"] = found.missing;
  result.report.update(result.chosen);
  if (found.mode != HysteresisMode::vote) result.unused = {"seed"};
  if (isFitted) {
    result.notes.push_back(
        std::format("the thresholds are {} and {}, as the histogram suggests", settings.low, settings.high));
  }
  return result;
}

Result describeChange(const Executor& executor, const Foreground& before, const Mask& after,
                      const std::string& what) {
  VoxelMask mask = before.withMask(executor, inRegion(executor, after, before.region));
  Segmentation::Masks& masks = mask.found.masks;
  masks.weak = masks.strong = masks.settled = before.mask;
  const Index added = countVoxels(executor, without(executor, masks.foreground, before.mask));
  const Index removed = countVoxels(executor, before.mask) + added - mask.found.foreground;
  Result result = describeForeground(executor, mask);
  result.report.update({{"added", added}, {"removed", removed}});
  result.headlines.insert(result.headlines.end(), {{"Added", formatCount(added, "voxel")},
                                                   {"Removed", formatCount(removed, "voxel")}});
  result.line = what + "; " + result.line;
  result.view = model::MaskData{{"", "Foreground", "", "", "Removed", "Added"}};
  if (before.labels && added == 0) {
    result.output = before.withLabels(restrictedTo(executor, *before.labels, masks.foreground));
    result.view = model::ObjectsData{};
  } else if (before.labels) {
    result.notes.emplace_back(
        "the added voxels have no label, so this is a mask, in which objects that touch are one");
  }
  return result;
}

Field connectivityField() {
  return {.id = "connectivity",
          .label = "Neighbours",
          .help = "Which voxels touch: those sharing a face, also an edge, or also a corner",
          .kind = FieldKind::choice,
          .defaultValue = 6,
          .choices = {{6, "6: faces"}, {18, "18: and edges"}, {26, "26: and corners"}}};
}

Field radiusField(std::string help, Json defaultValue) {
  return {.id = "radius",
          .label = "Radius, voxels",
          .help = std::move(help) + ", in the shortest edge of a voxel",
          .kind = FieldKind::number,
          .defaultValue = std::move(defaultValue),
          .min = 0,
          .max = 1e6};
}

std::vector<model::Output> maskOutputs() {
  return {{.kind = PortKind::mask}, surfaceOutput()};
}

model::Output surfaceOutput() {
  return {"surface", PortKind::surface, "Surface", "Write the foreground's surface, as STL or PLY"};
}

Maker surfaceMaker(const Volume& volume, const Mask& mask, Connectivity connectivity) {
  return [geometry = volume.geometry, mask, connectivity](const Executor& executor) {
    return extractSurface(executor, mask, geometry, connectivity);
  };
}

}  // namespace warplens::analyses
