#include "app/gui/shell/samples.hpp"

#include <cmath>

namespace warplens::gui {

std::span<const Sample> samples() {
  const Json halfway{{"low", 0.33}, {"high", 0.33}, {"min-voxels", 20}};
  static const std::vector<Sample> all{
      {.kind = "trips",
       .title = "Trips",
       .first = {.analysis = "heatmap",
                 .parameters = {{"by", "hour(pickup) as hour"}, {"up", "weekday(pickup) as weekday"}},
                 .earlier = {{"keep", {{"column", "miles"}, {"to", 100}}}}},
       .blurb = "Drop faulty rides, and find the rush hours",
       .icon = "heatmap"},
      {.kind = "customers",
       .title = "Customers",
       .first = {"kmeans",
                 {{"k", 4},
                  {"columns", {"orders", "basket", "discount", "days_away"}},
                  {"standardize", true},
                  {"restarts", 3}}},
       .blurb = "Find segments, and what sets each apart",
       .icon = "kmeans"},
      {.kind = "pairs",
       .title = "Id pairs",
       .first = {"dedup", {{"unordered", true}}},
       .blurb = "Remove the pairs that repeat",
       .icon = "dedup"},
      {.kind = "grains",
       .title = "Grains",
       .first = {.analysis = "components", .earlier = {{"hysteresis", halfway}, {"split", Json::object()}}},
       .blurb = "Split touching grains, and size them",
       .icon = "split"},
      {.kind = "core",
       .title = "Core",
       .first = {.analysis = "porosity",
                 .earlier = {{"hysteresis", halfway}, {"region", {{"kind", "envelope"}}}}},
       .blurb = "Measure the porosity of a rock",
       .icon = "porosity"},
      {.kind = "vessels",
       .title = "Vessels",
       .first = {"hysteresis", {{"low", 0.22}, {"high", 0.6}}},
       .blurb = "Trace faint branches through noise",
       .icon = "hysteresis"},
      {.kind = "normal", .title = "Bell curve", .first = {"histogram"}},
      {.kind = "blobs",
       .title = "Blobs",
       .options = {{"blobs", 7}, {"extent", 26}, {"seed", 1}},
       .first = {"kmeans", {{"k", 7}, {"restarts", 5}}}},
      {.kind = "porous", .title = "Porous solid", .first = {"hysteresis", {{"low", 0.55}, {"high", 0.75}}}}};
  return all;
}

void Sample::open(Workspace& workspace, const SampleSize& size) const {
  model::Node source{.name = title + " sample", .parameters = options};
  // About as many possible pairs as rows, so that a good share repeat at any size.
  const Index ids = std::llround(std::ceil(std::sqrt(static_cast<double>(size.rows))));
  source.parameters.update({{"kind", kind}, {"rows", size.rows}, {"shape", size.shape}, {"ids", ids}});
  workspace.open(source, first);
}

}  // namespace warplens::gui
