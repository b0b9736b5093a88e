#include <format>

#include "app/project/analyses/analyses.hpp"
#include "app/project/analyses/centers.hpp"
#include "app/project/analyses/clustering.hpp"
#include "app/project/analyses/numbering.hpp"
#include "app/project/analyses/phases.hpp"
#include "app/project/columns.hpp"
#include "base/format.hpp"
#include "compute/kmeans/assign.hpp"

namespace warplens::project {
namespace {

constexpr const char* clusterColumn = "cluster";

TextGrid listClusters(const ClusterPicture& picture) {
  TextGrid grid{{"cluster", "rows"}};
  grid.front().insert(grid.front().end(), picture.columns.begin(), picture.columns.end());
  for (std::size_t cluster = 0; cluster < picture.clustering.sizes.size(); ++cluster) {
    auto& row = grid.emplace_back(
        std::vector{std::to_string(cluster), formatCount(picture.clustering.sizes[cluster])});
    for (std::size_t i = 0; i < picture.columns.size(); ++i) {
      row.push_back(
          formatValue(picture.kinds[i], picture.clustering.centers[cluster][i], picture.timeZones[i]));
    }
  }
  return grid;
}

/// All that an unfinished run has too.
Result present(const Table& table, const std::vector<Column>& columns, const Clustering& clustering,
               bool converged) {
  ClusterPicture picture{.columns = namesOf(columns), .clustering = clustering, .converged = converged};
  for (const Column& column : columns) {
    picture.kinds.push_back(column.kind);
    picture.timeZones.push_back(column.timeZone);
  }
  Result result{
      .figures = {{"Clusters", formatCount(std::ssize(clustering.sizes))}},
      .details = [picture] { return listClusters(picture); },
      .extras = {{"centers", [picture](const Executor& executor) { return centersTable(executor, picture); }},
                 {"profile",
                  [picture](const Executor& executor) { return profileTable(executor, picture); }}},
      .picture = picture};
  if (clustering.iterations() > 0)
    result.figures.push_back({"Iterations", formatCount(clustering.iterations())});
  result.addColumns(table, {{.name = clusterColumn, .values = clustering.labels, .holdsClusters = true}});
  return result;
}

Result presentFinished(const Table& table, const std::vector<Column>& columns, const KMeansResult& found) {
  const Clustering& clustering = found.clustering;
  Result result = present(table, columns, clustering, found.converged);
  const auto& picture = std::get<ClusterPicture>(result.picture);
  Json differences = Json::array();
  for (std::size_t cluster = 0; cluster < clustering.sizes.size(); ++cluster) {
    Json& row = differences.emplace_back(Json::array());
    for (std::size_t i = 0; i < columns.size(); ++i) row.push_back(picture.difference(cluster, i));
  }
  Json history = Json::array();
  for (const KMeansIteration& one : clustering.history)
    history.push_back({{"inertia", one.inertia}, {"moved", one.movedRows}});
  result.report = {{"columns", picture.columns},
                   {"centers", clustering.centers},
                   {"sizes", clustering.sizes},
                   {"inertia", found.inertia},
                   {"iterations", clustering.iterations()},
                   {"converged", found.converged},
                   {"missing", found.missing},
                   {"start", clustering.start},
                   {"differences", differences},
                   {"history", history}};
  if (clustering.iterations() > 0) result.figures.push_back({"Converged", found.converged ? "Yes" : "No"});
  result.figures.insert(result.figures.end(), {{"Inertia", formatNumber(found.inertia)},
                                               {"Rows left out", formatShare(found.missing, table.rows())}});
  return result;
}

Result applyCenters(const Executor& executor, const Table& table, const Json& parameters) {
  const std::string path = parameters["centers"];
  const SavedCenters saved = readCenters(executor, path);
  std::vector<Column> columns;
  columns.reserve(saved.columns.size());
  for (const std::string& name : saved.columns) columns.push_back(namedColumn(table, name, "centers"));
  Result result =
      presentFinished(table, columns, assignClusters(executor, columns, saved.centers, saved.scales));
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

Result runKMeans(const Executor& executor, const Dataset& data, const Json& parameters,
                 const RunContext& context) {
  if (const auto* volume = std::get_if<Volume>(&data)) return runPhases(executor, *volume, parameters);
  const auto& table = std::get<Table>(data);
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
    stopped = context.preview &&
              !context.preview([&] { return present(table, columns, numbered(snapshot()), false); });
    return !stopped;
  });
  found.clustering = numbered(found.clustering);
  Result result = presentFinished(table, columns, found);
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

Json suggestKMeans(const Executor& executor, const Dataset& data) {
  if (kindOf(data) == DataKind::volume) return {{"k", 3}};
  const auto& table = std::get<Table>(data);
  constexpr Index restartsAreInstantUpTo = 100'000;
  return {{"columns", namesOf(measurementColumns(executor, table))},
          {"k", 3},
          {"standardize", true},
          {"restarts", table.rows() <= restartsAreInstantUpTo ? 10 : 1}};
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
  all.push_back({.id = "stop-at",
                 .label = "Stop at",
                 .help = "Run only that start, counted from 0, and stop after that many iterations",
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

}  // namespace

Analysis kmeansAnalysis() {
  return {.id = "kmeans",
          .title = "K-means",
          .help = "Group rows, or voxels, into k clusters of similar values",
          .accepts = {DataKind::table, DataKind::volume},
          .makes = Analysis::Makes::newColumns,
          .fields = fields(),
          .extras = {{"centers", "Centres", "Write the centres, for --centers to label another table",
                      DataKind::table, true},
                     {"profile", "Profile", "Write each cluster's size and typical values"}},
          .run = runKMeans,
          .suggest = suggestKMeans,
          .addedNames = [](const Json& /*parameters*/) { return std::vector<std::string>{clusterColumn}; }};
}

}  // namespace warplens::project
