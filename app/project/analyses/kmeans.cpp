#include "app/project/analyses/analyses.hpp"
#include "app/project/columns.hpp"
#include "compute/core/format.hpp"

namespace warplens::project {
namespace {

TextGrid listClusters(const ClusterPicture& picture) {
  TextGrid grid{{"cluster", "rows"}};
  grid.front().insert(grid.front().end(), picture.columns.begin(), picture.columns.end());
  for (std::size_t cluster = 0; cluster < picture.clustering.sizes.size(); ++cluster) {
    auto& row = grid.emplace_back(
        std::vector{std::to_string(cluster), formatCount(picture.clustering.sizes[cluster])});
    for (const double coordinate : picture.clustering.centers[cluster])
      row.push_back(formatNumber(coordinate));
  }
  return grid;
}

/// All that an unfinished run has too.
Result present(Table table, const ClusterPicture& picture) {
  table.append({.name = "cluster", .values = picture.clustering.labels});
  return {.figures = {{"Clusters", formatCount(std::ssize(picture.clustering.sizes))},
                      {"Iterations", formatCount(picture.clustering.iterations)}},
          .details = [picture] { return listClusters(picture); },
          .output = std::move(table),
          .picture = picture};
}

Result run(const Executor& executor, const Dataset& data, const Json& parameters, const Preview& preview) {
  const auto& table = std::get<Table>(data);
  const auto chosen = optionalAt<std::vector<std::string>>(parameters, "columns");
  const std::vector<Column> columns = chosen ? namedColumns(table, *chosen) : numericColumns(table);
  const std::vector<std::string> names = namesOf(columns);

  const auto observe = [&](const std::function<Clustering()>& snapshot) {
    if (preview) preview([&] { return present(table, {names, snapshot()}); });
  };
  const KMeansResult found =
      kmeans(executor, columns,
             {.k = parameters["k"],
              .start = parameters["init"] == "maxmin" ? KMeansStart::maxMin : KMeansStart::plusPlus,
              .restarts = parameters["restarts"],
              .standardize = parameters["standardize"],
              .maxIterations = parameters["max-iterations"],
              .tolerance = parameters["tolerance"],
              .seed = parameters["seed"]},
             observe);

  Result result = present(table, {names, found.clustering});
  result.report = {{"columns", names},
                   {"centers", found.clustering.centers},
                   {"sizes", found.clustering.sizes},
                   {"inertia", found.inertia},
                   {"iterations", found.clustering.iterations},
                   {"converged", found.converged},
                   {"missing", found.missing}};
  result.figures.insert(result.figures.end(), {{"Converged", found.converged ? "Yes" : "No"},
                                               {"Inertia", formatNumber(found.inertia)},
                                               {"Rows left out", formatShare(found.missing, table.rows())}});
  return result;
}

Json suggest(const Executor& executor, const Dataset& data) {
  const auto& table = std::get<Table>(data);
  constexpr Index restartsAreInstantUpTo = 100'000;
  return {{"columns", namesOf(measurementColumns(executor, table))},
          {"k", 3},
          {"standardize", true},
          {"restarts", table.rows() <= restartsAreInstantUpTo ? 5 : 1}};
}

}  // namespace

Analysis kmeansAnalysis() {
  return {.id = "kmeans",
          .title = "K-means",
          .help = "Group the rows into k clusters of similar values",
          .accepts = {DataKind::table},
          .fields = {{.id = "columns",
                      .label = "Columns",
                      .help = "The columns to compare rows by; all numeric ones by default",
                      .kind = FieldKind::column,
                      .count = Field::anyCount},
                     {.id = "k",
                      .label = "Clusters",
                      .help = "How many clusters",
                      .kind = FieldKind::integer,
                      .required = true,
                      .min = 1,
                      .max = 100'000,
                      .sliderMax = 20},
                     {.id = "standardize",
                      .label = "Standardise columns",
                      .help = "Divide each column by its standard deviation, so that all weigh the same",
                      .fallback = false},
                     {.id = "init",
                      .label = "Start",
                      .help = "How the first centres are chosen",
                      .kind = FieldKind::choice,
                      .fallback = "kmeans++",
                      .choices = {{"kmeans++", "k-means++"}, {"maxmin", "Farthest rows"}}},
                     {.id = "restarts",
                      .label = "Tries",
                      .help = "How many starts to try; the lowest inertia wins",
                      .kind = FieldKind::integer,
                      .fallback = 1,
                      .min = 1,
                      .max = 10'000},
                     {.id = "max-iterations",
                      .label = "Step limit",
                      .help = "The most iterations for one start",
                      .kind = FieldKind::integer,
                      .fallback = 300,
                      .min = 1,
                      .max = 1'000'000},
                     {.id = "tolerance",
                      .label = "Tolerance",
                      .help = "Stop when the centres' squared movement is under this times the mean variance",
                      .kind = FieldKind::number,
                      .fallback = 1e-4,
                      .min = 0},
                     seedField()},
          .run = run,
          .suggest = suggest};
}

}  // namespace warplens::project
