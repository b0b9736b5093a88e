#include "compute/hysteresis/hysteresis.hpp"

#include <format>

#include "app/project/analyses/analyses.hpp"
#include "compute/core/format.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::project {
namespace {

Result runHysteresis(const Executor& executor, const Dataset& data, const Json& parameters,
                     const RunContext& /*context*/) {
  const auto& volume = std::get<Volume>(data);
  const Segmentation found = hysteresis(
      executor, volume,
      {.low = parameters["low"],
       .high = parameters["high"],
       .mode = parameters["mode"] == "classify" ? HysteresisMode::classify : HysteresisMode::connected,
       .connectivity = static_cast<Connectivity>(parameters["connectivity"].get<int>())});

  const Index voxels = volume.values.size();
  Result result{.report = {{"foreground", found.foreground},
                           {"black", found.black},
                           {"grey", found.grey},
                           {"white", found.white},
                           {"missing", found.missing}},
                .figures = {{"Foreground", formatShare(found.foreground, voxels)},
                            {"Above high", formatShare(found.white, voxels)},
                            {"Between", formatShare(found.grey, voxels)},
                            {"Below low", formatShare(found.black - found.missing, voxels)}},
                .output = found.mask};
  if (const Geometry& geometry = volume.geometry; geometry.hasUnit()) {
    const double size = static_cast<double>(found.foreground) * geometry.spacing[0] * geometry.spacing[1] *
                        geometry.spacing[2];
    result.figures.insert(result.figures.begin() + 1,
                          {"Its volume", std::format("{} {}³", formatNumber(size, 4), geometry.unit)});
  }
  if (found.missing > 0) result.figures.push_back({"Missing", formatShare(found.missing, voxels)});
  return result;
}

Json suggestHysteresis(const Executor& executor, const Dataset& data) {
  const Array& values = std::get<Volume>(data).values;
  if (summarize(executor, values).finite == 0) return {{"low", 0}, {"high", 0}};
  const Histogram counted = histogram(executor, values, {});
  const Interval thresholds = suggestThresholds(counted);
  const double binWidth = counted.edges[1] - counted.edges[0];
  return {{"low", roundToPrecision(thresholds.low, binWidth / 2)},
          {"high", roundToPrecision(thresholds.high, binWidth / 2)}};
}

}  // namespace

Analysis hysteresisAnalysis() {
  return {
      .id = "hysteresis",
      .title = "Hysteresis",
      .help =
          "Segment a volume with two thresholds: keep what is above low and joined to something above high",
      .accepts = {DataKind::volume},
      .pace = Analysis::Pace::live,
      .fields = {{.id = "low",
                  .label = "Low",
                  .help = "Voxels above this may be foreground",
                  .kind = FieldKind::number,
                  .required = true},
                 {.id = "high",
                  .label = "High",
                  .help = "Voxels above this are foreground",
                  .kind = FieldKind::number,
                  .required = true},
                 {.id = "mode",
                  .label = "Mode",
                  .help = "Settle the voxels between the thresholds by connection, or leave them grey",
                  .kind = FieldKind::choice,
                  .fallback = "connected",
                  .choices = {{"connected", "Connected"}, {"classify", "Three classes"}}},
                 {.id = "connectivity",
                  .label = "Neighbours",
                  .help = "Which voxels touch: those sharing a face, also an edge, or also a corner",
                  .kind = FieldKind::choice,
                  .fallback = 6,
                  .choices = {{6, "6: faces"}, {18, "18: and edges"}, {26, "26: and corners"}}}},
      .run = runHysteresis,
      .suggest = suggestHysteresis};
}

}  // namespace warplens::project
