#include "compute/hdbscan/hdbscan.hpp"

#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/cluster_result.hpp"
#include "app/analyses/support/clustering.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/landmarks.hpp"
#include "base/format.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

constexpr int usualMinSamples = 10;

std::optional<std::string> noteOn(const DensityClusters& found) {
  if (found.clustering.sizes.empty()) {
    return "no two groups of that size stand apart, so every row is noise. Lower the minimum cluster size, "
           "or choose other columns";
  }
  if (found.ofEqualRows == 0) return std::nullopt;
  return std::format(
      "{} of the clusters {} only equal rows, as rounded values make. More neighbours may join them",
      formatCount(found.ofEqualRows), found.ofEqualRows == 1 ? "holds" : "hold");
}

Result runHdbscan(const Executor& executor, const Value& data, const Json& parameters,
                  const RunContext& context) {
  const auto& table = std::get<Table>(data);
  const ComparedColumns compared = comparedColumns(executor, table, parameters, context);
  const std::vector<std::string> names = namesOf(compared.columns);
  const DensityTree tree = context.reuse({names, parameters["min-samples"], parameters["standardize"]}, [&] {
    return buildDensityTree(executor, compared.columns, parameters["min-samples"], parameters["standardize"]);
  });
  const DensityClusters found = selectClusters(executor, tree, parameters["min-cluster-size"]);

  Result result = presentClusters(compared.columns, found.clustering);
  result.report = {{"columns", names},
                   {"clusters", found.clustering.sizes.size()},
                   {"sizes", found.clustering.sizes},
                   {"noise", found.noise},
                   {"missing", tree.missing}};
  result.headlines.insert(result.headlines.end(),
                          {{"Noise", formatShare(found.noise, tree.complete)},
                           {"Rows left out", formatShare(tree.missing, tree.complete + tree.missing)}});
  result.notes = compared.notes;
  if (const std::optional<std::string> note = noteOn(found)) result.notes.push_back(*note);
  if (!parameters["names"].empty()) {
    result.settled = namesFollowed(executor, tree, found, parameters);
    if (!result.settled["names"].empty()) nameClusters(result, result.settled["names"]);
  }
  return result;
}

Json suggestHdbscan(const Executor& executor, const Value& data) {
  const Index rows = totalRows(executor, std::get<Table>(data));
  Json suggested = suggestComparedColumns(executor, data);
  suggested["min-cluster-size"] = std::max<Index>(5, rows / 100);
  suggested["min-samples"] = std::clamp<Index>(rows / 5, 1, usualMinSamples);
  return suggested;
}

}  // namespace

Analysis hdbscanAnalysis() {
  return {
      amongClusterings({.id = "hdbscan",
                        .title = "HDBSCAN",
                        .help = "Find clusters of any shape, where the rows lie densely",
                        .icon = "hdbscan",
                        .purpose = Purpose::cluster,
                        .keywords = "density dbscan optics groups segments shapes noise outliers hot spots",
                        .inputs = {{.accepts = {PortKind::table}}},
                        .outputs = {{.kind = PortKind::columns}, profileOutput()},
                        .columnNaming = {clusterColumn},
                        .fields = {{.id = "min-cluster-size",
                                    .label = "Minimum cluster size",
                                    .help = "The fewest rows that count as a cluster",
                                    .kind = FieldKind::integer,
                                    .required = true,
                                    .min = 2,
                                    .max = 1e9,
                                    .hasRowSlider = true,
                                    .isQuick = true},
                                   comparedColumnsField(),
                                   standardizeField(),
                                   {.id = "min-samples",
                                    .label = "Neighbours",
                                    .help = "How many nearest rows, counting the row itself, measure the "
                                            "density at a row; higher values mark more rows as noise",
                                    .kind = FieldKind::integer,
                                    .defaultValue = usualMinSamples,
                                    .min = 1,
                                    .max = 1000},
                                   clusterNamesField(),
                                   landmarksField()},
                        .views = {{ViewKind::colors}, profileView("umap")},
                        .mainNumber = "clusters"}),
      runHdbscan, suggestHdbscan};
}

}  // namespace warplens::analyses
