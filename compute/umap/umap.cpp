#include "compute/umap/umap.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/umap/start.hpp"

namespace warplens {

struct NeighborGraph::Parts {
  umap::Graph graph;
  Buffer<umap::Place> start;
  Buffer<neighbors::Point> pointOfRow;
  /// The layout has the rest of the progress bar.
  double searchShare;
};

NeighborGraph buildNeighborGraph(const Executor& executor, const std::vector<Column>& columns, int neighbors,
                                 bool standardize) {
  if (neighbors < 2) throw ParameterError("neighbors", "there must be at least two neighbours");
  const clustering::Points measured =
      measurePoints(executor, columns, clustering::standardizedIf(standardize));
  const double searchShare = neighbors::needsSketch(measured) ? 0.75 : 0.1;
  const neighbors::Tree tree =
      neighbors::buildTree(executor, {"Sorting the rows", 0, 0.02}, columns, measured);
  const int distinct = tree.view.count;
  if (distinct < 3) {
    throw ParameterError("columns",
                         std::format("a map needs three rows that differ, and these columns have only {}",
                                     formatCount(distinct, "distinct row")));
  }
  const int k = std::min(neighbors, distinct);
  return {.neighbors = k,
          .distinctRows = distinct,
          .missing = measured.missing(),
          .parts = std::make_shared<const NeighborGraph::Parts>(NeighborGraph::Parts{
              umap::linkNeighbors(executor, {"Finding neighbours", 0.02, searchShare}, tree, k),
              umap::startingPlaces(executor, tree.view), tree.pointOfRow, searchShare})};
}

UmapLayout layOut(const Executor& executor, const NeighborGraph& graph, const UmapParameters& parameters,
                  const UmapObserver& observer) {
  if (parameters.minDistance != std::clamp(parameters.minDistance, 0.0, 1.0))
    throw ParameterError("min-distance", "the least distance is from 0 to 1");
  const NeighborGraph::Parts& parts = *graph.parts;
  const Index points = graph.distinctRows;
  const int iterations = parameters.iterations.value_or(points <= 10'000 ? 500 : 200);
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
    return UmapLayout{Array(x), Array(y), done, iterations};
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
