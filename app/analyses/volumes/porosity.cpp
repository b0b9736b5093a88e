#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/segmenting.hpp"
#include "base/format.hpp"
#include "compute/regions/pores.hpp"
#include "compute/regions/within.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

/// In a scan, pores are darker than the solid, whichever of the two has been segmented.
bool isDarker(const Executor& executor, const Volume& volume, const Mask& a, const Mask& b) {
  const auto meanOf = [&](const Mask& mask) {
    return summarize(executor, valuesWithin(executor, volume.values, mask)).mean;
  };
  return meanOf(a) < meanOf(b);
}

Result runPorosity(const Executor& executor, const Value& data, const Json& parameters,
                   const RunContext& context) {
  const Foreground whole = Foreground::of(executor, data, context);
  const Foreground given = whole.withoutMissing(executor);
  const Mask rest = without(executor, given.region.value_or(Mask()), given.mask);
  const auto* found = std::get_if<VoxelMask>(&data);
  const bool isOfPores =
      parameters["pores"] == "darker"
          ? (found != nullptr && found->settings.dark) || isDarker(executor, given.volume, given.mask, rest)
          : parameters["pores"] == "foreground";
  const Mask& pores = isOfPores ? given.mask : rest;
  const auto connectivity = static_cast<Connectivity>(parameters["connectivity"].get<int>());
  const PoreNetwork network = tracePores(executor, pores, connectivity, given.region);

  VoxelMask mask = given.withMask(executor, pores);
  mask.found.masks.strong = network.open;
  mask.settings.connectivity = connectivity;
  const Index all = countRegion(executor, given.volume, given.region);
  const Index total = mask.found.foreground;
  const Index open = countVoxels(executor, network.open);
  const auto share = [&](Index voxels) { return static_cast<double>(voxels) / static_cast<double>(all); };
  Result result = describeForeground(executor, mask);
  result.report.update({{"porosity", share(total)}, {"open", share(open)}, {"closed", share(total - open)}});
  result.headlines = {{"Total porosity", formatPercent(total, all)},
                      {"Open", formatPercent(open, all)},
                      {"Closed", formatPercent(total - open, all)}};
  for (int axis = 0; axis < 3; ++axis) {
    if (given.volume.shape.at(axis) == 1) continue;
    const Index spanning = network.spanning.at(axis);
    result.report[std::format("connects_{}", axisLetter(axis))] = spanning > 0;
    result.report[std::format("connected_{}", axisLetter(axis))] = share(spanning);
    result.headlines.push_back({std::format("Connected along {}", axisLetter(axis)),
                                spanning > 0 ? "Yes, " + formatPercent(spanning, all) : "No"});
  }
  result.headlines.push_back({"Taken as pores", isOfPores ? "the foreground" : "the background"});
  if (const Index missing = countRegion(executor, whole.volume, whole.region) - all; missing > 0)
    result.notes.push_back("the sample leaves out " + formatCount(missing, "missing voxel"));
  if (!whole.region)
    result.notes.emplace_back("with no region, any air around the sample counts as open pores");
  result.view = model::MaskData{{"", "Open pores", "Closed pores"}};
  return result;
}

}  // namespace

Analysis porosityAnalysis() {
  return {
      {.id = "porosity",
       .title = "Porosity",
       .help = "Give the total, open and closed porosity, and tell whether the pores connect along each axis",
       .icon = "porosity",
       .purpose = Purpose::measure,
       .keywords = "pores voids percolation connectivity permeable fraction isolated effective",
       .inputs = {maskInput(), withinInput()},
       .outputs = maskOutputs(),
       .fields = {{.id = "pores",
                   .label = "Pores are",
                   .help = "Which side of the mask the pores are",
                   .kind = FieldKind::choice,
                   .defaultValue = "darker",
                   .choices = {{"darker", "The darker side"},
                               {"foreground", "The foreground"},
                               {"background", "The background"}}},
                  connectivityField()},
       .views = {{ViewKind::overlay},
                 {.kind = ViewKind::fractions, .title = "Profile", .maskName = "Porosity"}},
       .mainNumber = "porosity"},
      runPorosity};
}

}  // namespace warplens::analyses
