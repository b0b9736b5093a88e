#include "compute/umap/umap.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/neighbors/gathered.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/umap/start.hpp"

namespace warplens {

/// The first rank has all points, and the others have none.
struct NeighborGraph::Parts {
  umap::Graph graph;
  Buffer<umap::Place> start;
  Buffer<neighbors::Point> pointOfRow;
  /// The layout has the rest of the progress bar.
  double searchShare = 0;
  Range ownRows;
};

NeighborGraph buildNeighborGraph(const Executor& executor, const std::vector<Column>& columns, int neighbors,
                                 bool standardize) {
  if (neighbors < 2) throw ParameterError("neighbors", "there must be at least two neighbours");
  const clustering::Points measured =
      measurePoints(executor, columns, clustering::standardizedIf(standardize));
  NeighborGraph::Parts parts{.searchShare = neighbors::needsSketch(measured) ? 0.75 : 0.1,
                             .ownRows = measured.partition.own()};
  const auto link = [&](const Executor& alone, const neighbors::Tree& tree) {
    const int distinct = tree.view.count;
    if (distinct < 3) {
      throw ParameterError("columns",
                           std::format("a map needs three rows that differ, and these columns have only {}",
                                       formatCount(distinct, "distinct row")));
    }
    parts.graph = umap::linkNeighbors(alone, {"Finding neighbours", 0.02, parts.searchShare}, tree,
                                      std::min(neighbors, distinct));
    parts.start = umap::startingPlaces(alone, tree.view);
    parts.pointOfRow = tree.pointOfRow;
  };
  neighbors::searchOnFirstRank(executor, {"Sorting the rows", 0, 0.02}, columns, measured, link);
  const Index distinct = executor.shards().broadcast(parts.start.size());
  return {.neighbors = static_cast<int>(std::min<Index>(neighbors, distinct)),
          .rows = measured.partition.total(),
          .distinctRows = distinct,
          .missing = measured.missing(),
          .parts = std::make_shared<const NeighborGraph::Parts>(std::move(parts))};
}

UmapLayout layOut(const Executor& executor, const NeighborGraph& graph, const UmapParameters& parameters,
                  const UmapObserver& observer) {
  if (parameters.minDistance != std::clamp(parameters.minDistance, 0.0, 1.0))
    throw ParameterError("min-distance", "the minimum distance is from 0 to 1");
  const NeighborGraph::Parts& parts = *graph.parts;
  const Index points = parts.start.size();
  const int iterations = parameters.iterations.value_or(graph.distinctRows <= 10'000 ? 500 : 200);
  const int last = std::min(parameters.stopAt.value_or(iterations), iterations);
  const umap::Curve curve = umap::fitCurve(parameters.minDistance);
  const Stage stage{"Laying out the map", parts.searchShare, 1};

  auto places = executor.allocate<umap::Place>(points, MemoryUse::scratch);
  auto next = executor.allocate<umap::Place>(points, MemoryUse::scratch);
  forEach(executor, points, umap::JitterPoint{parts.start.data(), {parameters.seed, 0}, places.data()});
  int done = 0;
  const auto snapshot = [&] {
    const auto x = executor.allocate<float>(parts.pointOfRow.size());
    const auto y = executor.allocate<float>(x.size());
    forEach(executor, x.size(), umap::PlaceRow{parts.pointOfRow.data(), places.data(), x.data(), y.data()});
    return UmapLayout{fetchRange(executor, Array(x), parts.ownRows),
                      fetchRange(executor, Array(y), parts.ownRows), done, iterations};
  };
  Pacer pacer;
  while (done < last) {
    const umap::MovePoint rule{.links = parts.graph.links.data(),
                               .firstLinks = parts.graph.firstLinks.data(),
                               .points = static_cast<std::uint32_t>(points),
                               .curve = curve,
                               .iteration = done,
                               .rate = 1 - static_cast<float>(done) / static_cast<float>(iterations),
                               .random = {parameters.seed, static_cast<std::uint64_t>(done) + 1},
                               .from = places.data(),
                               .to = next.data()};
    pacer.forEach(executor, stage.part(done, done + 1, last), 0, points, rule);
    std::swap(places, next);
    ++done;
    if (observer && !observer(snapshot)) break;
  }
  return snapshot();
}

}  // namespace warplens
