// Borůvka's algorithm: in each round, every component joins another along its shortest edge.
#pragma once

#include "compute/core/forest.hpp"
#include "compute/hdbscan/spanning_tree.hpp"
#include "compute/neighbors/nearest.hpp"

namespace warplens::hdbscan {

using neighbors::Neighbor;
using neighbors::Node;
using neighbors::noPoint;
using neighbors::TreeView;

struct TakeCoreDistance {
  neighbors::NeighborLists lists;
  const std::uint32_t* repeats;
  int minSamples;
  double* cores;

  WARPLENS_HD void operator()(Index i) const {
    const Neighbor* neighbor = lists.of(lists.begin + i);
    for (Index rows = repeats[neighbor->point]; rows < minSamples;) rows += repeats[(++neighbor)->point];
    cores[lists.begin + i] = neighbor->squaredDistance;
  }
};

/// It lets a search pass over a whole node.
struct alignas(16) NodeSummary {
  static constexpr Point mixed = -1;

  double leastCore = infinity;
  /// It is that of all of the node's points, or `mixed`, or `noPoint` if it has none.
  Point component = noPoint;

  WARPLENS_HD void merge(const NodeSummary& other) {
    leastCore = std::min(leastCore, other.leastCore);
    if (other.component == noPoint) return;
    component = component == noPoint || component == other.component ? other.component : mixed;
  }
};

/// It is the state of a round, and the search for each point's nearest in another component. A component is
/// known by its lowest point, and all lengths are squared.
struct Round {
  TreeView tree;
  const double* cores;
  Point* components;
  NodeSummary* nodes;
  Neighbor* nearest;
  /// Each component has the length of the shortest edge so far, which prunes the search of all of its points.
  double* bounds;
  /// Each component has the ends of the edge that it takes.
  std::uint64_t* choices;

  class Finder {
   public:
    WARPLENS_HD Finder(const Round& round, Point point)
        : round_(&round),
          point_(point),
          component_(round.components[point]),
          core_(round.cores[point]),
          nearest_(round.nearest[point]),
          knownBound_(bound()) {}

    [[nodiscard]] WARPLENS_HD double reach() const {
      const double now = bound();
      return core_ > now ? -1 : now;
    }

    [[nodiscard]] WARPLENS_HD bool wants(Node node, const Neighbor& closest) const {
      const NodeSummary summary = round_->nodes[node];
      const double least = std::max({closest.squaredDistance, core_, summary.leastCore});
      return summary.component != component_ && improves({least, closest.point}) && least <= bound();
    }

    WARPLENS_HD void consider(Point other) {
      if (round_->components[other] == component_) return;
      Neighbor found{std::max(core_, round_->cores[other]), other};
      if (!improves(found)) return;
      found.squaredDistance = std::max(found.squaredDistance, round_->tree.squaredDistance(point_, other));
      if (!improves(found)) return;
      round_->nearest[point_] = nearest_ = found;
      knownBound_ =
          std::min(found.squaredDistance, lowerTo(round_->bounds[component_], found.squaredDistance));
    }

   private:
    [[nodiscard]] WARPLENS_HD double bound() const {
      return AtomicRef<double>(round_->bounds[component_]).load(relaxed);
    }

    /// An edge as long as the bound still counts, or the winner of a tie would depend on timing.
    [[nodiscard]] WARPLENS_HD bool improves(const Neighbor& edge) const {
      return edge.squaredDistance <= knownBound_ && edge < nearest_;
    }

    const Round* round_;
    Point point_;
    Point component_;
    double core_;
    Neighbor nearest_;
    double knownBound_;
  };
};

struct PlantPoint {
  Forest<Point> forest;

  WARPLENS_HD void operator()(Index point) const { forest.parents[point] = static_cast<Point>(point); }
};

struct StartRound {
  Round round;
  Forest<Point> forest;

  WARPLENS_HD void operator()(Index point) const {
    round.components[point] = forest.rootOf(static_cast<Point>(point));
    round.nearest[point] = {};
    round.bounds[point] = infinity;
    round.choices[point] = ~std::uint64_t{0};
  }
};

struct SummarizeNode {
  Round round;

  WARPLENS_HD void operator()(Index index) const {
    const auto node = static_cast<Node>(index);
    NodeSummary summary;
    if (node < round.tree.firstLeaf()) {
      for (const Node child : {2 * node, 2 * node + 1}) summary.merge(round.nodes[child]);
    } else {
      for (Point point = round.tree.firstOf(node); point < round.tree.endOf(node); ++point)
        summary.merge({round.cores[point], round.components[point]});
    }
    round.nodes[node] = summary;
  }
};

/// Points that follow each other are often near, so their edge is a good first bound.
struct BoundByNextPoint {
  Round round;

  WARPLENS_HD void operator()(Index index) const {
    const auto point = static_cast<Point>(index);
    if (round.components[point] == round.components[point + 1]) return;
    const double length =
        std::max({round.cores[point], round.cores[point + 1], round.tree.squaredDistance(point, point + 1)});
    for (const Point end : {point, point + 1}) lowerTo(round.bounds[round.components[end]], length);
  }
};

struct ChooseEdge {
  Round round;

  WARPLENS_HD void operator()(Index index) const {
    const auto point = static_cast<Point>(index);
    const auto [length, other] = round.nearest[point];
    const Point component = round.components[point];
    if (length == round.bounds[component])
      lowerTo(round.choices[component], Ends{std::min(point, other), std::max(point, other)}.packed());
  }
};

struct JoinComponent {
  Round round;
  Forest<Point> forest;
  Index* edgeCount;
  double* lengths;
  std::uint64_t* ends;

  WARPLENS_HD void operator()(Index index) const {
    const auto own = static_cast<Point>(index);
    if (round.components[own] != own) return;
    const auto [first, second] = Ends::of(round.choices[own]);
    const Point other = round.components[round.components[first] == own ? second : first];
    // Where two have chosen the same edge, the lower adds it.
    if (other < own && round.choices[other] == round.choices[own]) return;
    const Index edge = addTo(*edgeCount, 1);
    lengths[edge] = round.bounds[own];
    ends[edge] = round.choices[own];
    forest.unite(own, other);
  }
};

}  // namespace warplens::hdbscan
