#include "compute/umap/umap.hpp"

#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/clustering.hpp"
#include "app/analyses/support/columns.hpp"
#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens::analyses {
namespace {

constexpr int mostIterations = 10'000;

Result presentMap(const std::vector<std::string>& columns, const NeighborGraph& graph,
                  const UmapLayout& layout) {
  return {.report = {{"columns", columns},
                     {"neighbors", graph.neighbors},
                     {"exact_neighbors", true},
                     {"iterations", layout.iterationsDone},
                     {"missing", graph.missing}},
          .headlines = {{"Neighbours", std::format("{}, exact", graph.neighbors)},
                        {"Iterations", std::format("{} of {}", layout.iterationsDone, layout.iterations)},
                        {"Rows left out", formatShare(graph.missing, graph.rows)}},
          .chosen = {{"iterations", layout.iterations}},
          .line = "of " + joinWith(", ", columns),
          .output = AddedColumns{{{"UMAP1", layout.x}, {"UMAP2", layout.y}}}};
}

Result runUmap(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& context) {
  const ComparedColumns compared = comparedColumns(executor, std::get<Table>(data), parameters, context);
  const std::vector<std::string> names = namesOf(compared.columns);
  const NeighborGraph graph = context.reuse({names, parameters["neighbors"], parameters["standardize"]}, [&] {
    return buildNeighborGraph(executor, compared.columns, parameters["neighbors"], parameters["standardize"]);
  });
  const UmapParameters settings{.minDistance = parameters["min-distance"],
                                .iterations = optionalAt<int>(parameters, "iterations"),
                                .stopAt = optionalAt<int>(parameters, "stop-at"),
                                .seed = parameters["seed"]};
  const UmapLayout layout =
      layOut(executor, graph, settings, [&](const std::function<UmapLayout()>& snapshot) {
        return !context.preview || context.preview([&] { return presentMap(names, graph, snapshot()); });
      });

  Result result = presentMap(names, graph, layout);
  result.notes = compared.notes;
  if (graph.neighbors != parameters["neighbors"]) {
    result.notes.push_back(
        std::format("only {} rows differ, so each has them all as neighbours", graph.neighbors));
  }
  if (layout.iterationsDone < layout.iterations) result.settled["stop-at"] = layout.iterationsDone;
  return result;
}

std::vector<Field> umapFields() {
  return {comparedColumnsField(),
          standardizeField(),
          {.id = "neighbors",
           .label = "Neighbours",
           .help = "How many nearest rows, counting the row itself, stay close to a row on the map; lower "
                   "values show finer detail",
           .kind = FieldKind::integer,
           .defaultValue = 15,
           .min = 2,
           .max = 200},
          {.id = "min-distance",
           .label = "Minimum distance",
           .help = "How closely rows may be packed on the map; less gives tighter islands",
           .kind = FieldKind::number,
           .defaultValue = 0.1,
           .min = 0,
           .max = 1},
          {.id = "iterations",
           .label = "Iterations",
           .help = "How long the map settles; by default 500, or 200 for more than 10,000 distinct rows",
           .kind = FieldKind::integer,
           .min = 1,
           .max = mostIterations},
          model::seedField(),
          {.id = "stop-at",
           .label = "Stop at",
           .help = "Stop after that many of the iterations",
           .kind = FieldKind::integer,
           .min = 1,
           .max = mostIterations,
           .clearedBy = Field::anyOther,
           .inForm = false}};
}

}  // namespace

Analysis umapAnalysis() {
  return {{.id = "umap",
           .title = "UMAP",
           .help = "Draw many columns as a flat map, on which similar rows lie together",
           .icon = "umap",
           .purpose = Purpose::cluster,
           .keywords = "map embedding tsne t-sne manifold projection dimension reduction islands",
           .inputs = {{.accepts = {PortKind::table}}},
           .outputs = {{.kind = PortKind::columns}},
           .columnNaming = {.name = "UMAP", .count = 2},
           .fields = umapFields(),
           .views = {{.kind = ViewKind::axes, .note = "Distances between islands mean little"},
                     {.kind = ViewKind::iterations, .fields = {{Role::pause, "stop-at"}}}}},
          runUmap,
          suggestComparedColumns};
}

}  // namespace warplens::analyses
