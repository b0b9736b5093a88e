#include "app/analyses/registry.hpp"
#include "app/analyses/support/clustering.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/kmeans/silhouette.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

struct Sweep {
  std::vector<Index> ks;
  std::vector<double> inertias;
  std::vector<double> silhouettes;
  Index silhouetteRows = 0;
  Index completeRows = 0;
};

/// Ends early at the number of distinct rows.
Sweep sweep(const Executor& executor, const std::vector<Column>& columns, const Json& parameters) {
  const auto [first, last] = parameters["k-range"].get<std::array<int, 2>>();
  if (first > last) throw UsageError("k-range", "the first k must not be above the last");
  Sweep found;
  for (int k = first; k <= last; ++k) {
    KMeansResult result;
    try {
      result = kmeans(executor, columns, clusteringParameters(parameters, k));
    } catch (const ParameterError& error) {
      if (error.parameter() != "k") throw;
      if (k > first) break;
      throw ParameterError("k-range", error.what());
    }
    const Silhouette width =
        silhouette(executor, columns, result.clustering, parameters["sample"], parameters["seed"]);
    found.ks.push_back(k);
    found.inertias.push_back(result.inertia);
    found.silhouettes.push_back(width.score);
    found.silhouetteRows = width.rows;
    found.completeRows = result.clustering.whole.front().count;
  }
  return found;
}

Result runSweep(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& context) {
  const auto& table = std::get<Table>(data);
  const auto [columns, notes] = comparedColumns(executor, table, parameters, context);
  const Sweep found = sweep(executor, columns, parameters);
  const auto widest =
      std::ranges::max_element(found.silhouettes, {}, [](double score) { return std::fmax(score, -2); });
  const Json best = std::isnan(*widest) ? Json() : Json(found.ks[widest - found.silhouettes.begin()]);
  const Index rows = totalRows(executor, table);
  const bool sampled = found.silhouetteRows < found.completeRows;
  const auto tabulate = [found](const Executor& where) {
    return Table{{{"k", Array(where.upload(found.ks))},
                  {"inertia", Array(where.upload(found.inertias))},
                  {"silhouette", Array(where.upload(found.silhouettes))}}};
  };
  return {.report = {{"columns", namesOf(columns)},
                     {"k", found.ks},
                     {"inertia", found.inertias},
                     {"silhouette", found.silhouettes},
                     {"best_k", best},
                     {"silhouette_rows", found.silhouetteRows},
                     {"sampled", sampled},
                     {"missing", rows - found.completeRows}},
          .headlines = {{"Highest silhouette", best.is_null() ? "none" : "k = " + toString(best)},
                        {"Silhouette of",
                         (sampled ? "a sample of " : "all ") + formatCount(found.silhouetteRows, "row")},
                        {"Rows left out", formatShare(rows - found.completeRows, rows)}},
          .notes = notes,
          .details = [tabulate] { return readableGrid(tabulate(Executor(Device::cpu))); },
          .output = ownShare(executor, tabulate(executor)),
          .view = model::SweepData{found.ks, found.inertias, found.silhouettes,
                                   sampled ? found.silhouetteRows : 0}};
}

}  // namespace

Analysis sweepAnalysis() {
  std::vector<Field> fields{{.id = "k-range",
                             .label = "Clusters",
                             .help = "The first and the last k",
                             .kind = FieldKind::integer,
                             .defaultValue = {1, 20},
                             .count = 2,
                             .min = 1,
                             .max = mostClusters},
                            {.id = "sample",
                             .label = "Sample",
                             .help = "Above this many rows, the silhouette is that of a seeded sample",
                             .kind = FieldKind::integer,
                             .defaultValue = 5000,
                             .min = 2,
                             .max = 1e6}};
  std::ranges::move(clusteringFields(), std::back_inserter(fields));
  return {{.id = "sweep",
           .title = "Choose k",
           .help = "Run k-means for each k of a range, and give its inertia and silhouette",
           .inputs = {{.accepts = {PortKind::table}}},
           .outputs = {{.kind = PortKind::table}},
           .fields = std::move(fields)},
          runSweep};
}

}  // namespace warplens::analyses
