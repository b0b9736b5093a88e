#include "app/analyses/support/cluster_result.hpp"

#include <format>

#include "app/analyses/support/centers.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens::analyses {
namespace {

TextGrid listClusters(const model::ClusterData& clusters) {
  TextGrid grid{{"cluster", "rows"}};
  for (const auto& feature : clusters.features) grid.front().push_back(feature.column.name);
  for (std::size_t cluster = 0; cluster < clusters.sizes.size(); ++cluster) {
    auto& row = grid.emplace_back(std::vector{std::to_string(cluster), formatCount(clusters.sizes[cluster])});
    for (const auto& feature : clusters.features) {
      const double typical = (feature.centers.empty() ? feature.means : feature.centers)[cluster];
      row.push_back(formatValue(feature.column.kind, typical, feature.column.timeZone));
    }
  }
  return grid;
}

model::ClusterData viewOf(const std::vector<Column>& columns, const Clustering& clustering) {
  model::ClusterData view{
      .sizes = clustering.sizes, .rows = clustering.whole.front().count, .start = clustering.start};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    auto& feature = view.features.emplace_back(describeColumn(columns[i]), clustering.whole[i].mean,
                                               clustering.whole[i].deviation);
    for (std::size_t cluster = 0; cluster < clustering.sizes.size(); ++cluster) {
      if (!clustering.centers.empty()) feature.centers.push_back(clustering.centers[cluster][i]);
      feature.means.push_back(clustering.mean(cluster, i));
    }
  }
  for (const KMeansIteration& one : clustering.history) view.history.push_back({one.inertia, one.movedRows});
  return view;
}

}  // namespace

Result presentClusters(const std::vector<Column>& columns, const Clustering& clustering) {
  const auto view = std::make_shared<const model::ClusterData>(viewOf(columns, clustering));
  const Index count = std::ssize(clustering.sizes);
  return {
      .headlines = {{"Clusters", formatCount(count)}},
      .line = std::format("{} by {}", formatCount(count, "cluster"), joinWith(", ", namesOf(columns))),
      .details = [view] { return listClusters(*view); },
      .output = AddedColumns{{{.name = clusterColumn, .values = clustering.labels, .holdsClusters = true}}},
      .extras = {{"profile", [view](const Executor& executor) { return profileTable(executor, *view); }}},
      .view = *view};
}

void nameClusters(Result& result, std::vector<std::string> given) {
  given.resize(std::get<model::ClusterData>(result.view).sizes.size());
  if (std::ranges::all_of(given, &std::string::empty)) return;
  // A cluster with no name must not be missing in an export.
  for (std::size_t cluster = 0; cluster < given.size(); ++cluster) {
    if (given[cluster].empty()) given[cluster] = std::to_string(cluster);
  }
  const auto names = std::make_shared<const std::vector<std::string>>(std::move(given));
  std::get<AddedColumns>(result.output).columns.front().clusterNames = names;
  result.extras["profile"] = [names, make = result.extras["profile"]](const Executor& executor) {
    Value profile = make(executor);
    std::get<Table>(profile).columns.front().clusterNames = names;
    return profile;
  };
}

Field clusterNamesField() {
  return {.id = "names",
          .label = "Names",
          .help = "A name for each cluster, starting with cluster 0; exports get a column of these names",
          .kind = FieldKind::text,
          .count = Field::anyCount,
          .inForm = false};
}

model::Output profileOutput() {
  return {"profile", PortKind::table, "Profile", "Write each cluster's size and typical values"};
}

model::View profileView(std::string projection) {
  return {.kind = ViewKind::clusters,
          .title = "Clusters",
          .note = "Right-click a cluster to name or compare it.",
          .fields = {{Role::names, "names"}},
          .analysis = std::move(projection)};
}

model::Descriptor amongClusterings(model::Descriptor analysis) {
  analysis.alternatives = {"kmeans", "hdbscan"};
  analysis.advice =
      "K-means puts every row in one of k round groups; HDBSCAN finds groups of any shape, and leaves out "
      "noise.";
  return analysis;
}

}  // namespace warplens::analyses
