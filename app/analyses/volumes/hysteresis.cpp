#include <format>
#include <numeric>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/fit_thresholds.hpp"
#include "app/analyses/volumes/support/segmenting.hpp"
#include "base/format.hpp"
#include "compute/regions/within.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

std::vector<Field> segmentationFields() {
  return {{.id = "low",
           .label = "Low",
           .help = "Voxels above this are foreground if they connect to voxels above High. For dark objects, "
                   "all voxels below this are foreground. By default it is suggested from the histogram",
           .kind = FieldKind::number,
           .clearedBy = "dark"},
          {.id = "high",
           .label = "High",
           .help = "All voxels above this are foreground. For dark objects, voxels below this are foreground "
                   "if they connect to voxels below Low. By default it is suggested from the histogram",
           .kind = FieldKind::number,
           .clearedBy = "dark"},
          {.id = "up-to",
           .label = "Up to",
           .help = "Voxels above this are background, so that a middle grey can be taken",
           .kind = FieldKind::number,
           .noneLabel = "No limit"},
          {.id = "dark",
           .label = "Dark objects, such as pores",
           .help = "Find dark objects on a bright ground",
           .defaultValue = false},
          {.id = "mode",
           .label = "Mode",
           .help = "Settle the voxels between the thresholds by connection or by their neighbours' vote, or "
                   "leave them grey",
           .kind = FieldKind::choice,
           .defaultValue = "connected",
           .choices = {{"connected", "Connected"}, {"classify", "Three classes"}, {"vote", "Vote"}}},
          connectivityField(),
          model::seedField(),
          {.id = "min-voxels",
           .label = "Min. voxels",
           .help = "Drop the objects that have fewer voxels than this",
           .kind = FieldKind::integer,
           .defaultValue = 1,
           .min = 0,
           .max = 1e15,
           .heading = "Clean-up"},
          {.id = "drop-border",
           .label = "Drop objects on the border",
           .help = "Drop the objects that touch a face of the volume, or of the crop",
           .defaultValue = false},
          {.id = "keep-largest",
           .label = "Keep only the largest",
           .help = "Of the objects that are left, keep only the largest",
           .defaultValue = false},
          {.id = "fill-holes",
           .label = "Fill holes",
           .help = "Last, fill the background that is wholly enclosed",
           .defaultValue = false}};
}

/// A threshold that is not given is fitted to the volume.
HysteresisParameters hysteresisParameters(const Executor& executor, const Volume& volume,
                                          const Json& parameters, const Region& region) {
  const auto low = optionalAt<double>(parameters, "low");
  const auto high = optionalAt<double>(parameters, "high");
  const Interval fitted = low && high ? Interval()
                                      : fitThresholds(executor, valuesWithin(executor, volume.values, region),
                                                      parameters["dark"]);
  HysteresisParameters settings{
      .low = low.value_or(std::min(fitted.low, high.value_or(infinity))),
      .high = high.value_or(std::max(fitted.high, low.value_or(-infinity))),
      .connectivity = static_cast<Connectivity>(parameters["connectivity"].get<int>()),
      .dark = parameters["dark"],
      .seed = parameters["seed"],
      .cleanUp = {.dropBorder = parameters["drop-border"],
                  .minVoxels = parameters["min-voxels"],
                  .keepLargest = parameters["keep-largest"],
                  .fillHoles = parameters["fill-holes"]},
      .upTo = optionalAt<double>(parameters, "up-to").value_or(infinity),
      .within = region};
  if (parameters["mode"] == "classify") settings.mode = HysteresisMode::classify;
  if (parameters["mode"] == "vote") settings.mode = HysteresisMode::vote;
  return settings;
}

/// Gives a row for each index of the file's longest axis.
Table tabulateProfiles(const Executor& executor, const Volume& volume, const Mask& mask,
                       const Region& region) {
  const Profiles profiles = profilesOf(executor, mask, region);
  std::vector<Index> indices(std::ranges::max(volume.wholeShape()));
  std::iota(indices.begin(), indices.end(), 0);
  Table table{{{"index", Array(executor.upload(indices))}}};
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<double> fractions(indices.size(), notANumber);
    std::ranges::copy(profiles.at(axis), fractions.begin() + volume.box().first.at(axis));
    table.append({std::string("fraction_") + axisLetter(axis), Array(executor.upload(fractions))});
  }
  return ownShare(executor, table);
}

Result runHysteresis(const Executor& executor, const Value& data, const Json& parameters,
                     const RunContext& context) {
  const auto& volume = std::get<Volume>(data);
  const HysteresisParameters settings =
      hysteresisParameters(executor, volume, parameters, regionOf(executor, context));
  const Segmentation found = hysteresis(executor, volume, settings);

  const Index voxels = found.black + found.grey + found.white;
  const VoxelMask mask{volume, found, settings, true,
                       parameters["low"].is_null() || parameters["high"].is_null()};
  Result result = describeForeground(executor, mask);
  result.line =
      std::format("{} {}{}; {}", settings.dark ? "below" : "above",
                  formatNumber(settings.dark ? settings.high : settings.low),
                  settings.upTo < infinity ? ", up to " + formatNumber(settings.upTo) : "", result.line);
  result.report.update({{"black", found.black}, {"grey", found.grey}, {"white", found.white}});
  result.headlines.insert(result.headlines.end(),
                          {{settings.dark ? "Below low" : "Above high", formatShare(found.white, voxels)},
                           {"Between", formatShare(found.grey, voxels)}});
  if (found.missing > 0) result.headlines.push_back({"Missing", formatShare(found.missing, voxels)});
  if (settings.mode == HysteresisMode::vote) {
    result.report.update({{"rounds", found.rounds}, {"coin_flips", found.coinFlips}});
    result.headlines.push_back(
        {"Rounds; coin flips", formatCount(found.rounds) + "; " + formatCount(found.coinFlips)});
  }
  result.extras["profile"] = [volume, foreground = found.masks.foreground,
                              region = settings.within](const Executor& where) {
    return tabulateProfiles(where, volume, foreground, region);
  };
  const CleanUp& cleanUp = settings.cleanUp;
  result.view = model::SegmentationData{
      .leavesUndecided = settings.mode == HysteresisMode::classify,
      .dropsObjects = cleanUp.dropBorder || cleanUp.keepLargest || cleanUp.minVoxels > 1,
      .fillsHoles = cleanUp.fillHoles};
  return result;
}

Json suggestHysteresis(const Executor& executor, const Value& data) {
  const Interval thresholds = fitThresholds(executor, std::get<Volume>(data).values, false);
  return {{"low", thresholds.low}, {"high", thresholds.high}};
}

}  // namespace

Analysis hysteresisAnalysis() {
  return {{.id = "hysteresis",
           .title = "Hysteresis",
           .help = "Keep the voxels that pass one threshold and are joined to some that pass both",
           .icon = "hysteresis",
           .shortcut = "Ctrl+9",
           .purpose = Purpose::segment,
           .keywords = "threshold Otsu mask binarise band range",
           .inputs = {scanInput(), withinInput()},
           .outputs = {{.kind = PortKind::mask},
                       surfaceOutput(),
                       {"profile", PortKind::table, "Profile",
                        "Write the foreground's share of each slice, along each axis"}},
           .fields = segmentationFields(),
           .views = {{ViewKind::overlay},
                     {.kind = ViewKind::thresholds,
                      .fields = {{Role::low, "low"},
                                 {Role::high, "high"},
                                 {Role::dark, "dark"},
                                 {Role::limit, "up-to"}}},
                     {ViewKind::fractions, "Profile"},
                     {ViewKind::thresholdCurve, "Threshold curve"}},
           .hasButton = true,
           .isLive = true,
           .isAddedOnOpening = true,
           .mainNumber = "fraction"},
          runHysteresis,
          suggestHysteresis};
}

}  // namespace warplens::analyses
