#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/centers.hpp"
#include "app/analyses/support/cluster_result.hpp"
#include "app/analyses/support/clustering.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/numbering.hpp"
#include "app/analyses/support/phases.hpp"
#include "app/analyses/volumes/support/foreground.hpp"
#include "base/format.hpp"
#include "compute/kmeans/assign.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

/// Gives all that an unfinished run has too.
Result present(const std::vector<Column>& columns, const Clustering& clustering, bool converged) {
  Result result = presentClusters(columns, clustering);
  auto& view = std::get<model::ClusterData>(result.view);
  view.converged = converged;
  result.extras["centers"] = [view, scales = clustering.scales](const Executor& executor) {
    return centersTable(executor, view, scales);
  };
  if (clustering.iterations() > 0)
    result.headlines.push_back({"Iterations", formatCount(clustering.iterations())});
  return result;
}

Json differencesOf(const model::ClusterData& clusters) {
  Json differences = Json::array();
  for (std::size_t cluster = 0; cluster < clusters.sizes.size(); ++cluster) {
    Json& row = differences.emplace_back(Json::array());
    for (std::size_t i = 0; i < clusters.features.size(); ++i) row.push_back(clusters.difference(cluster, i));
  }
  return differences;
}

Result presentFinished(const std::vector<Column>& columns, const KMeansResult& found) {
  const Clustering& clustering = found.clustering;
  Result result = present(columns, clustering, found.converged);
  Json history = Json::array();
  for (const KMeansIteration& one : clustering.history)
    history.push_back({{"inertia", one.inertia}, {"moved", one.movedRows}});
  result.report = {{"columns", namesOf(columns)},
                   {"centers", clustering.centers},
                   {"sizes", clustering.sizes},
                   {"inertia", found.inertia},
                   {"iterations", clustering.iterations()},
                   {"converged", found.converged},
                   {"missing", found.missing},
                   {"start", clustering.start},
                   {"differences", differencesOf(std::get<model::ClusterData>(result.view))},
                   {"history", history}};
  if (clustering.iterations() > 0) result.headlines.push_back({"Converged", found.converged ? "Yes" : "No"});
  const Index rows = clustering.whole.front().count + found.missing;
  result.headlines.insert(result.headlines.end(), {{"Inertia", formatNumber(found.inertia)},
                                                   {"Rows left out", formatShare(found.missing, rows)}});
  return result;
}

Result applyCenters(const Executor& executor, const Table& table, const Json& parameters) {
  const std::string path = parameters["centers"];
  const SavedCenters saved = readCenters(executor, path);
  std::vector<Column> columns;
  columns.reserve(saved.columns.size());
  for (const std::string& name : saved.columns) columns.push_back(namedColumn(table, name, "centers"));
  Result result = presentFinished(columns, assignClusters(executor, columns, saved.centers, saved.scales));
  if (const Json& earlier = parameters["centers-fingerprint"];
      !earlier.is_null() && earlier != saved.fingerprint) {
    result.notes.push_back(
        std::format("the centres in {} have changed since they were last used, so the clusters may differ",
                    std::filesystem::path(path).filename().string()));
  }
  result.settled = {
      {"columns", saved.columns}, {"k", saved.centers.size()}, {"centers-fingerprint", saved.fingerprint}};
  result.unused = {"k", "stop-at", "numbering", "numbering-columns"};
  for (const Field& field : clusteringFields()) result.unused.push_back(field.id);
  return result;
}

Result findClusters(const Executor& executor, const Table& table, const Json& parameters,
                    const RunContext& context) {
  if (!parameters["centers"].is_null()) return applyCenters(executor, table, parameters);

  const ComparedColumns compared = comparedColumns(executor, table, parameters, context);
  const std::vector<Column>& columns = compared.columns;
  const auto numbered = [&](const Clustering& found) {
    return numberedAsBefore(executor, found, namesOf(columns), parameters);
  };
  KMeansParameters settings = clusteringParameters(parameters, parameters["k"]);
  if (const Json& moment = parameters["stop-at"]; !moment.is_null()) settings.stopAt = {moment[0], moment[1]};
  bool stopped = false;
  KMeansResult found = kmeans(executor, columns, settings, [&](const std::function<Clustering()>& snapshot) {
    stopped =
        context.preview && !context.preview([&] { return present(columns, numbered(snapshot()), false); });
    return !stopped;
  });
  found.clustering = numbered(found.clustering);
  Result result = presentFinished(columns, found);
  result.notes = compared.notes;
  for (const std::size_t column : found.columnsWithOutliers) {
    result.notes.push_back(
        std::format("column \"{}\" has far outliers, which may take clusters of their own{}",
                    columns[column].name, settings.standardize ? ", and was standardised without them" : ""));
  }
  result.settled = numberingOf(found.clustering, namesOf(columns));
  if (stopped) result.settled["stop-at"] = {found.clustering.start, found.clustering.iterations()};
  return result;
}

Result runKMeans(const Executor& executor, const Value& data, const Json& parameters,
                 const RunContext& context) {
  if (const auto* volume = std::get_if<Volume>(&data))
    return runPhases(executor, *volume, regionOf(executor, context), parameters);
  Result result = findClusters(executor, std::get<Table>(data), parameters, context);
  if (!parameters["names"].empty()) nameClusters(result, parameters["names"]);
  return result;
}

Json suggestKMeans(const Executor& executor, const Value& data) {
  if (kindOf(data) == DataKind::volume) return {{"k", 3}};
  constexpr Index restartsAreInstantUpTo = 100'000;
  Json suggested = suggestComparedColumns(executor, data);
  suggested["k"] = 3;
  suggested["restarts"] = totalRows(executor, std::get<Table>(data)) <= restartsAreInstantUpTo ? 10 : 1;
  return suggested;
}

std::vector<Field> fields() {
  std::vector<Field> all{{.id = "k",
                          .label = "Clusters",
                          .help = "How many clusters",
                          .kind = FieldKind::integer,
                          .required = true,
                          .orElse = "centers",
                          .min = 1,
                          .max = mostClusters,
                          .sliderMax = 20}};
  std::ranges::move(clusteringFields(), std::back_inserter(all));
  all.push_back({.id = "centers",
                 .label = "Or use saved centres",
                 .help = "Label each row with the nearest of the centres in this file, and find no new ones",
                 .kind = FieldKind::file});
  all.push_back(
      {.id = "centers-fingerprint",
       .label = "Fingerprint of the centres",
       .help =
           "Give a note if the saved centres differ from those with this fingerprint, which a project keeps",
       .kind = FieldKind::text,
       .clearedBy = "centers",
       .inForm = false});
  std::ranges::move(numberingFields(), std::back_inserter(all));
  all.push_back(clusterNamesField());
  all.push_back({.id = "stop-at",
                 .label = "Stop at",
                 .help = "Run only that restart, counted from 0, and stop after that many iterations",
                 .kind = FieldKind::integer,
                 .count = 2,
                 .min = 0,
                 .max = 1'000'000,
                 .clearedBy = Field::anyOther,
                 .inForm = false});
  for (Field& field : all)
    field.tablesOnly = field.id != "k" && field.id != "max-iterations" && field.id != "tolerance";
  return all;
}

std::vector<model::View> views() {
  std::vector<model::View> all{
      {ViewKind::colors},
      profileView("pca"),
      {.kind = ViewKind::sweep,
       .title = "Choose k",
       .fields = {{Role::choice, "k"}, {Role::range, "k-range"}},
       .analysis = "sweep"},
      {ViewKind::convergence, "Convergence"},
      {.kind = ViewKind::iterations, .fields = {{Role::pause, "stop-at"}, {Role::limit, "max-iterations"}}}};
  for (model::View& view : all) view.onlyFor = DataKind::table;
  all.push_back({.kind = ViewKind::overlay, .onlyFor = DataKind::volume});
  all.push_back({.kind = ViewKind::list, .title = "Clusters", .onlyFor = DataKind::volume});
  return all;
}

}  // namespace

Analysis kmeansAnalysis() {
  return {amongClusterings(
              {.id = "kmeans",
               .title = "K-means",
               .help = "Group rows, or voxels, into k clusters of similar values",
               .icon = "kmeans",
               .shortcut = "Ctrl+2",
               .purpose = Purpose::cluster,
               .keywords = "segments segmentation groups similar phases",
               .inputs = {scanInput({PortKind::table, PortKind::volume}), withinInput()},
               .outputs = {{.kind = PortKind::columns, .onlyFor = DataKind::table},
                           {.kind = PortKind::labels, .onlyFor = DataKind::volume},
                           {"centers", PortKind::table, "Centres",
                            "Write the centres, for --centers to label another table", DataKind::table},
                           profileOutput()},
               .columnNaming = {clusterColumn},
               .fields = fields(),
               .views = views(),
               .hasButton = true}),
          runKMeans, suggestKMeans};
}

}  // namespace warplens::analyses
