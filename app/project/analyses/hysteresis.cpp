#include <numeric>

#include "app/project/analyses/analyses.hpp"
#include "app/project/analyses/segmenting.hpp"
#include "app/project/fit_thresholds.hpp"
#include "base/format.hpp"

namespace warplens::project {
namespace {

/// A row for each index of the file's longest axis.
Table tabulateProfiles(const Executor& executor, const Volume& volume, const Mask& mask) {
  const Profiles profiles = profilesOf(executor, mask);
  std::vector<Index> indices(std::ranges::max(volume.wholeShape()));
  std::iota(indices.begin(), indices.end(), 0);
  Table table{{{"index", Array(executor.upload(indices))}}};
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<double> fractions(indices.size(), notANumber);
    std::ranges::copy(profiles.at(axis), fractions.begin() + volume.box().first.at(axis));
    table.append({std::string("fraction_") + axisLetter(axis), Array(executor.upload(fractions))});
  }
  return table;
}

Result runHysteresis(const Executor& executor, const Dataset& data, const Json& parameters,
                     const RunContext& /*context*/) {
  const auto& volume = std::get<Volume>(data);
  const HysteresisParameters settings = hysteresisParameters(executor, volume, parameters);
  const Segmentation found = hysteresis(executor, volume, settings);

  const Index voxels = volume.values.size();
  Result result = describeForeground(volume, found, settings, parameters);
  result.report.update({{"black", found.black}, {"grey", found.grey}, {"white", found.white}});
  result.figures.insert(result.figures.end(),
                        {{settings.dark ? "Below low" : "Above high", formatShare(found.white, voxels)},
                         {"Between", formatShare(found.grey, voxels)}});
  if (found.missing > 0) result.figures.push_back({"Missing", formatShare(found.missing, voxels)});
  if (settings.mode == HysteresisMode::vote) {
    result.report.update({{"rounds", found.rounds}, {"coin_flips", found.coinFlips}});
    result.figures.push_back(
        {"Rounds; coin flips", formatCount(found.rounds) + "; " + formatCount(found.coinFlips)});
  }
  const Mask& foreground = found.masks.foreground;
  result.deferredOutput = maskMaker(volume, found);
  result.extras = {{"surface", surfaceMaker(volume, foreground, settings.connectivity)},
                   {"profile", [volume, foreground](const Executor& where) {
                      return tabulateProfiles(where, volume, foreground);
                    }}};
  result.picture = SegmentationPicture{volume, settings, found.masks};
  return result;
}

Json suggestHysteresis(const Executor& executor, const Dataset& data) {
  const Interval thresholds = fitThresholds(executor, std::get<Volume>(data).values, false);
  return {{"low", thresholds.low}, {"high", thresholds.high}};
}

}  // namespace

Analysis hysteresisAnalysis() {
  return {.id = "hysteresis",
          .title = "Hysteresis",
          .help = "Keep the voxels that pass one threshold and are joined to some that pass both",
          .accepts = {DataKind::volume},
          .pace = Analysis::Pace::live,
          .fields = segmentationFields(),
          .extras = {surfaceExtra(),
                     {"profile", "Profile", "Write the foreground's share of each slice, along each axis"}},
          .run = runHysteresis,
          .suggest = suggestHysteresis};
}

}  // namespace warplens::project
