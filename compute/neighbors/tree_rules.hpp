// Building the tree: each level sorts every node's points along one column, and the halves are its children.
#pragma once

#include "compute/core/atomic.hpp"
#include "compute/core/sort_keys.hpp"
#include "compute/neighbors/distinct.hpp"
#include "compute/neighbors/tree_view.hpp"

namespace warplens::neighbors {

/// These are the points before they are copied into the tree.
struct OrderedRows {
  clustering::WeightedRows rows;
  WordsView order;
  Index count;

  [[nodiscard]] WARPLENS_HD double at(Index point, int column) const {
    const auto& [values, weight] = rows.columns[column];
    return values.value(static_cast<Index>(order.get(point))) * weight;
  }
};

/// Measures how widely a sample of a node's points spreads along a column.
struct MeasureSpread {
  static constexpr Index samples = 16;

  OrderedRows points;
  int nodeBits;
  double* spreads;

  WARPLENS_HD void operator()(Index i) const {
    const Index first = i / points.rows.count << nodeBits;
    const Index size = std::min(points.count - first, Index{1} << nodeBits);
    Packet<double, samples> values{};
    double mean = 0;
    WARPLENS_UNROLL
    for (int sample = 0; sample < samples; ++sample) {
      values[sample] =
          points.at(first + (2 * sample + 1) * size / (2 * samples), static_cast<int>(i % points.rows.count));
      mean += values[sample] / samples;
    }
    double spread = 0;
    for (const double value : values.values) spread += std::abs(value - mean);
    spreads[i] = spread;
  }
};

struct Cut {
  int column;
  /// Keys count from this value of the node's own, so that few bits tell its points apart.
  double origin;
};

struct ChooseCut {
  OrderedRows points;
  int nodeBits;
  const double* spreads;
  Cut* cuts;

  WARPLENS_HD void operator()(Index node) const {
    const double* const own = spreads + node * points.rows.count;
    int widest = 0;
    for (int column = 1; column < points.rows.count; ++column)
      widest = own[column] > own[widest] ? column : widest;
    const Index first = node << nodeBits;
    cuts[node] = {widest,
                  points.at(first + std::min(points.count - first, Index{1} << nodeBits) / 2, widest)};
  }
};

struct KeyAlongCut {
  static constexpr int valueBits = 24;

  OrderedRows points;
  int nodeBits;
  const Cut* cuts;
  WordsView keys;

  WARPLENS_HD void operator()(Index point) const {
    const Index node = point >> nodeBits;
    const auto along = static_cast<float>(points.at(point, cuts[node].column) - cuts[node].origin);
    keys.set(point, static_cast<std::uint64_t>(node) << valueBits | toSortKey(along) >> (32 - valueBits));
  }
};

struct PlacePoint {
  OrderedRows points;
  TreeView tree;
  Point* pointOfRow;
  std::uint32_t* repeats;

  WARPLENS_HD void operator()(Index point) const {
    const auto coordinate = [&](int column) {
      return column < points.rows.count ? points.at(point, column) : 0;
    };
    for (int pair = 0; pair < tree.pairs; ++pair)
      tree.at(point)[pair] = {coordinate(2 * pair), coordinate(2 * pair + 1)};
    pointOfRow[points.order.get(point)] = static_cast<Point>(point);
    repeats[point] = 1;
  }
};

struct PlaceRepeat {
  const std::int32_t* firstOfRow;
  Point* pointOfRow;
  std::uint32_t* repeats;

  WARPLENS_HD void operator()(Index row) const {
    const std::int32_t first = firstOfRow[row];
    if (first == row) return;
    pointOfRow[row] = first == noRow ? noPoint : pointOfRow[first];
    if (first != noRow) AtomicRef<std::uint32_t>(repeats[pointOfRow[row]]).fetch_add(1, relaxed);
  }
};

/// An empty node's box is infinitely far from everything.
struct BoundNode {
  TreeView tree;

  WARPLENS_HD void operator()(Index index) const {
    const auto node = static_cast<Node>(index);
    for (int pair = 0; pair < tree.pairs; ++pair) {
      ColumnPair low{infinity, infinity};
      ColumnPair high{-infinity, -infinity};
      const auto include = [&](ColumnPair from, ColumnPair to) {
        low = {std::min(low[0], from[0]), std::min(low[1], from[1])};
        high = {std::max(high[0], to[0]), std::max(high[1], to[1])};
      };
      if (node < tree.firstLeaf()) {
        for (const Node child : {2 * node, 2 * node + 1})
          include(tree.lowOf(child)[pair], tree.highOf(child)[pair]);
      } else {
        for (Point point = tree.firstOf(node); point < tree.endOf(node); ++point)
          include(tree.at(point)[pair], tree.at(point)[pair]);
      }
      tree.lowOf(node)[pair] = low;
      tree.highOf(node)[pair] = high;
    }
  }
};

struct CopySample {
  TreeView tree;
  Index size;
  double* copies;

  WARPLENS_HD void operator()(Index i) const {
    const int columns = 2 * tree.pairs;
    copies[i] = tree.coordinate(i / columns * tree.count / size, static_cast<int>(i % columns));
  }
};

}  // namespace warplens::neighbors
