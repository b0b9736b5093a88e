#include "compute/umap/graph.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/umap/graph_rules.hpp"

namespace warplens::umap {

Graph linkNeighbors(const Executor& executor, const Stage& stage, const neighbors::Tree& tree, int k) {
  const Index points = tree.view.count;
  constexpr Index mostLinks = 4'000'000'000;  // Each is numbered in 32 bits.
  if (points * k > mostLinks) {
    throw ParameterError("neighbors",
                         std::format("rows times neighbours may be at most {}", formatCount(mostLinks)));
  }
  const auto room = executor.allocate<Link>(points * (k - 1));
  const OwnLinks own{room.data(), k - 1};
  findNearest(executor, stage, tree, k, [&](const neighbors::NeighborLists& lists) {
    forEach(executor, lists.end - lists.begin, WeighNeighbors{lists, own}, Index{16} * k);
  });

  Words keys = Words::allocate(executor, room.size(), false);
  Words places = Words::allocate(executor, room.size(), false);
  forEach(executor, room.size(), KeyOneWayLink{own, points, keys.view(), places.view()}, k);
  sortByKey(executor, keys, places, std::bit_width(static_cast<std::uint32_t>(points)));
  Graph graph{.firstLinks = executor.allocate<Index>(points + 1)};
  forEach(executor, points + 1,
          FindFirstLink{own.perPoint, keys.bytes.as<std::uint32_t>().data(), room.size(),
                        graph.firstLinks.data()});
  graph.links = executor.allocate<Link>(executor.download(graph.firstLinks.data() + points, 1).front());
  forEach(executor, room.size(),
          UniteLinks{own, points, keys.view(), places.view(), graph.firstLinks.data(), graph.links.data()},
          k);
  return graph;
}

}  // namespace warplens::umap
