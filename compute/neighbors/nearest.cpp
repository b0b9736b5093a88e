#include "compute/neighbors/nearest.hpp"

#include "compute/neighbors/nearest_rules.hpp"
#include "compute/neighbors/search.hpp"

namespace warplens::neighbors {

void findNearest(const Executor& executor, const Stage& stage, const Tree& tree, int k,
                 const std::function<void(const NeighborLists&)>& take) {
  constexpr Index entriesAtOnce = 1 << 24;
  const Index count = tree.view.count;
  const Index batch = std::min(count, divideUp(entriesAtOnce / k, sketchLeafSize) * sketchLeafSize);
  const auto room = executor.allocate<Neighbor>(batch * k, MemoryUse::scratch);
  for (Index begin = 0; begin < count; begin += batch) {
    const Index end = std::min(count, begin + batch);
    const NeighborLists lists{room.data(), k, static_cast<Point>(begin), static_cast<Point>(end)};
    forEach(executor, (end - begin) * k, ClearNeighbor{lists.data});
    runSearch(executor, stage.part(begin, end, count), tree, lists.begin, lists.end,
              NearestSearch{tree.view, lists});
    forEach(executor, end - begin, SortHeap{lists}, k);
    take(lists);
  }
}

}  // namespace warplens::neighbors
