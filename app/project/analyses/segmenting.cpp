#include "app/project/analyses/segmenting.hpp"

#include <format>

#include "app/project/fit_thresholds.hpp"
#include "base/format.hpp"
#include "compute/filter/filter.hpp"
#include "compute/surface/surface.hpp"

namespace warplens::project {

std::vector<Field> segmentationFields() {
  return {{.id = "low",
           .label = "Low",
           .help = "Voxels above this may be foreground; of dark objects, those below it are. It is "
                   "suggested by default",
           .kind = FieldKind::number,
           .clearedBy = "dark"},
          {.id = "high",
           .label = "High",
           .help = "Voxels above this are foreground; of dark objects, those below it may be. It is "
                   "suggested by default",
           .kind = FieldKind::number,
           .clearedBy = "dark"},
          {.id = "dark",
           .label = "Dark objects, such as pores",
           .help = "Find dark objects on a bright ground",
           .fallback = false},
          {.id = "mode",
           .label = "Mode",
           .help = "Settle the voxels between the thresholds by connection or by their neighbours' vote, or "
                   "leave them grey",
           .kind = FieldKind::choice,
           .fallback = "connected",
           .choices = {{"connected", "Connected"}, {"classify", "Three classes"}, {"vote", "Vote"}}},
          {.id = "connectivity",
           .label = "Neighbours",
           .help = "Which voxels touch: those sharing a face, also an edge, or also a corner",
           .kind = FieldKind::choice,
           .fallback = 6,
           .choices = {{6, "6: faces"}, {18, "18: and edges"}, {26, "26: and corners"}}},
          seedField(),
          {.id = "min-voxels",
           .label = "Min. voxels",
           .help = "Drop the objects that have fewer voxels than this",
           .kind = FieldKind::integer,
           .fallback = 1,
           .min = 0,
           .max = 1e15,
           .heading = "Clean-up"},
          {.id = "drop-border",
           .label = "Drop objects on the border",
           .help = "Drop the objects that touch a face of the volume, or of the crop",
           .fallback = false},
          {.id = "keep-largest",
           .label = "Keep only the largest",
           .help = "Of the objects that are left, keep only the largest",
           .fallback = false},
          {.id = "fill-holes",
           .label = "Fill holes",
           .help = "Last, fill the background that is wholly enclosed",
           .fallback = false}};
}

HysteresisParameters hysteresisParameters(const Executor& executor, const Volume& volume,
                                          const Json& parameters) {
  const auto low = optionalAt<double>(parameters, "low");
  const auto high = optionalAt<double>(parameters, "high");
  const Interval fitted =
      low && high ? Interval() : fitThresholds(executor, volume.values, parameters["dark"]);
  HysteresisParameters settings{
      .low = low.value_or(std::min(fitted.low, high.value_or(infinity))),
      .high = high.value_or(std::max(fitted.high, low.value_or(-infinity))),
      .connectivity = static_cast<Connectivity>(parameters["connectivity"].get<int>()),
      .dark = parameters["dark"],
      .seed = parameters["seed"],
      .cleanUp = {.dropBorder = parameters["drop-border"],
                  .minVoxels = parameters["min-voxels"],
                  .keepLargest = parameters["keep-largest"],
                  .fillHoles = parameters["fill-holes"]}};
  if (parameters["mode"] == "classify") settings.mode = HysteresisMode::classify;
  if (parameters["mode"] == "vote") settings.mode = HysteresisMode::vote;
  return settings;
}

std::string formatVolume(const Geometry& geometry, Index voxels) {
  if (!geometry.hasSize()) return {};
  return std::format("{} {}³", formatNumber(static_cast<double>(voxels) * geometry.voxelVolume(), 4),
                     geometry.lengthUnit());
}

Result describeForeground(const Volume& volume, const Segmentation& found,
                          const HysteresisParameters& settings, const Json& parameters) {
  const auto foreground = static_cast<double>(found.foreground);
  const std::string size = formatVolume(volume.geometry, found.foreground);
  Result result{
      .report = {{"foreground", found.foreground},
                 {"fraction", foreground / static_cast<double>(volume.values.size())},
                 {"volume", foreground * volume.geometry.voxelVolume()},
                 {"unit", volume.geometry.unit},
                 {"missing", found.missing}},
      .figures = {{"Foreground", formatShare(found.foreground, volume.values.size())},
                  {"Its volume", size.empty() ? "set a voxel size in Prepare" : size, size.empty()}},
      .chosen = {{"low", settings.low}, {"high", settings.high}}};
  result.report.update(result.chosen);
  if (found.mode != HysteresisMode::vote) result.unused = {"seed"};
  if (parameters["low"].is_null() || parameters["high"].is_null()) {
    result.notes.push_back(
        std::format("the thresholds are {} and {}, as the histogram suggests", settings.low, settings.high));
  }
  return result;
}

Maker maskMaker(const Volume& volume, const Segmentation& found) {
  return [volume, found](const Executor& executor) {
    return uncrop(executor, volume.withValues(paintMask(executor, found)));
  };
}

Analysis::Extra surfaceExtra() {
  return {"surface", "Surface", "Write the foreground's surface, as STL or PLY", DataKind::surface};
}

Maker surfaceMaker(const Volume& volume, const Mask& mask, Connectivity connectivity) {
  return [geometry = volume.geometry, mask, connectivity](const Executor& executor) {
    return extractSurface(executor, mask, geometry, connectivity);
  };
}

}  // namespace warplens::project
