#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/segmenting.hpp"

namespace warplens::analyses {
namespace {

Result runPhase(const Executor& executor, const Value& /*data*/, const Json& parameters,
                const RunContext& context) {
  const auto* labels = std::get_if<VoxelLabels>(&context.inputs.at("clusters"));
  const Phases* phases = labels != nullptr ? std::get_if<Phases>(&labels->content) : nullptr;
  if (phases == nullptr) throw ParameterError("clusters", "only k-means has clusters to take");
  const auto count = std::ssize(phases->centers);
  const Index cluster = optionalAt<Index>(parameters, "cluster").value_or(count - 1);
  if (cluster >= count)
    throw ParameterError("cluster", std::format("the clusters run from 0 to {}", count - 1));
  const double above = cluster > 0 ? phases->bounds[cluster - 1] : -infinity;
  const Segmentation band = hysteresis(executor, labels->volume,
                                       {.low = above,
                                        .high = above,
                                        .upTo = cluster + 1 < count ? phases->bounds[cluster] : infinity,
                                        .within = labels->region});
  const Foreground foreground{labels->volume, band.masks.foreground, labels->region};
  Result result = describeForeground(executor, foreground.withMask(executor, foreground.mask));
  result.chosen = {{"cluster", cluster}};
  result.line = std::format("cluster {}; {}", cluster, result.line);
  return result;
}

}  // namespace

Analysis phaseAnalysis() {
  return {
      {.id = "phase",
       .title = "Cluster as mask",
       .help = "Take one of the phases that k-means finds as a mask",
       .icon = "kmeans",
       .purpose = Purpose::segment,
       .keywords = "phase material class k-means",
       .inputs = {{.accepts = {PortKind::volume}}, {"clusters", {PortKind::labels}, "kmeans", "Clusters of"}},
       .outputs = maskOutputs(),
       .fields = {{.id = "cluster",
                   .label = "Cluster",
                   .help = "Its number, from 0 for the darkest; the brightest by default",
                   .kind = FieldKind::integer,
                   .min = 0,
                   .max = 254}},
       .views = {{.kind = ViewKind::overlay, .fields = {{Role::choice, "cluster"}}},
                 {ViewKind::fractions, "Profile"}},
       .mainNumber = "fraction"},
      runPhase};
}

}  // namespace warplens::analyses
