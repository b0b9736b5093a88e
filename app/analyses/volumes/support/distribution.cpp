#include "app/analyses/volumes/support/distribution.hpp"

#include <format>

#include "base/drawing.hpp"
#include "base/format.hpp"
#include "base/units.hpp"
#include "compute/regions/within.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/spread.hpp"

namespace warplens::analyses {

void addDeciles(const model::Distribution& distribution, const std::string& unit, Result& result) {
  for (std::size_t i = 0; const int percent : {10, 50, 90}) {
    const double length = distribution.deciles.at(i++);
    result.report[std::format("d{}", percent)] = length;
    if (!std::isnan(length))
      result.headlines.push_back({std::format("D{}, by volume", percent), formatMeasure(length, unit)});
  }
}

model::Output distributionOutput() {
  return {"distribution", PortKind::table, "Distribution", "Write the bins of the distribution"};
}

Maker distributionMaker(const model::Distribution& distribution, const std::string& counted) {
  return [distribution, counted](const Executor& executor) {
    const Histogram& bins = distribution.histogram;
    const auto edgesFrom = [&](Index first) {
      const auto start = bins.edges.begin() + (bins.edges.empty() ? 0 : first);
      return Array(executor.upload(std::vector(start, start + std::ssize(bins.counts))));
    };
    Table table{
        {{"from", edgesFrom(0)}, {"to", edgesFrom(1)}, {counted, Array(executor.upload(bins.counts))}}};
    table.append({"percent_of_volume", Array(executor.upload(distribution.volumeShares))});
    return ownShare(executor, table);
  };
}

Result describeMap(const Executor& executor, const Foreground& foreground, const Array& lengths,
                   const std::string& name, const Json& parameters) {
  const Volume& volume = foreground.volume;
  const std::string unit = volume.geometry.lengthUnit();
  const Array values = valuesWithin(executor, lengths, foreground.mask);
  const Index voxels = totalSize(executor, values);
  if (voxels == 0) throw Error("the mask has no foreground");
  const Spread spread = measureSpread(executor, values);
  // Lengths come in steps of about a voxel, and finer bins would show only those.
  const double edge = volume.geometry.spacing[0] / relativeEdges(volume.shape, volume.geometry.spacing)[0];
  const double width = edge * std::ceil(spread.max / edge / 60);
  const auto bins = static_cast<Index>(std::ceil(spread.max / width + 0.5));
  model::Distribution distribution{
      name + ", " + formatUnit(unit),
      histogram(executor, values, {bins, Interval{width / 2, (static_cast<double>(bins) + 0.5) * width}})};
  distribution.histogram.counts.front() += std::exchange(distribution.histogram.below, 0);
  distribution.histogram.edges.front() = std::min(distribution.histogram.edges.front(), spread.min);
  for (const Index count : distribution.histogram.counts) {
    distribution.volumeShares.push_back(100 * static_cast<double>(count) / static_cast<double>(voxels));
  }
  std::ranges::copy(quantiles(executor, values, voxels, {0.1, 0.5, 0.9}), distribution.deciles.begin());

  Result result{.report = {{"mean", spread.mean},
                           {"deviation", spread.deviation},
                           {"max", spread.max},
                           {"foreground", voxels},
                           {"unit", volume.geometry.unit}},
                .headlines = {{"Mean", formatMeasure(spread.mean, unit)},
                              {"Deviation", formatMeasure(spread.deviation, unit)},
                              {"Maximum", formatMeasure(spread.max, unit)},
                              {parameters["invert"] ? "Background" : "Foreground",
                               formatShare(voxels, countRegion(executor, volume, foreground.region))}},
                .line = "mean " + formatMeasure(spread.mean, unit),
                .output = volume.withValues(lengths),
                .extras = {{distributionOutput().id, distributionMaker(distribution, "voxels")}},
                .view = model::MapData{{0, spread.max}, distribution}};
  result.extras[measuredMask] = [foreground](const Executor& where) {
    return foreground.withMask(where, foreground.mask);
  };
  addDeciles(distribution, unit, result);
  return result;
}

Foreground measuredSide(const Executor& executor, Foreground foreground, const Json& parameters) {
  if (!parameters["invert"]) return foreground;
  foreground = foreground.withoutMissing(executor);
  foreground.mask = without(executor, foreground.region.value_or(Mask()), foreground.mask);
  return foreground;
}

model::Descriptor makingMap(model::Descriptor analysis) {
  analysis.fields = {
      {.id = "invert",
       .label = "Of the spaces between",
       .help = "Measure the background, such as pores or the gaps in bone, and not the foreground",
       .defaultValue = false}};
  analysis.purpose = Purpose::measure;
  analysis.inputs = {maskInput(), withinInput()};
  analysis.outputs = {{.kind = PortKind::volume},
                      distributionOutput(),
                      {measuredMask, PortKind::mask, "Mask", "Write the voxels that were measured"}};
  analysis.views = {{ViewKind::overlay}, {ViewKind::distribution, analysis.title}};
  analysis.mainNumber = "mean";
  return analysis;
}

}  // namespace warplens::analyses
