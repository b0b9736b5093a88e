// A k-d tree as a rule sees it, and the one distance that decides who is a neighbour.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/portable.hpp"

namespace warplens::neighbors {

/// A distinct row is known by its place in the tree's order.
using Point = std::int32_t;
inline constexpr Point noPoint = std::numeric_limits<Point>::max();

/// The root is 1, and the children of n are 2n and 2n + 1.
using Node = std::uint32_t;
inline constexpr Node noNode = 0;

/// Coordinates are loaded two at a time. An odd count of columns is made even by one of zeros.
using ColumnPair = Packet<double, 2>;

/// Of two equally near points the lower is the nearer, so that no answer depends on the order of a search.
struct alignas(16) Neighbor {
  double squaredDistance = infinity;
  Point point = noPoint;

  WARPLENS_HD bool operator<(const Neighbor& other) const {
    return squaredDistance < other.squaredDistance ||
           (squaredDistance == other.squaredDistance && point < other.point);
  }
};

/// The tree is complete, and its leaves are filled from the left, so a node needs no record but its box.
struct TreeView {
  ColumnPair* coordinates = nullptr;
  /// Each node has its lowest coordinates, and then its highest.
  ColumnPair* boxes = nullptr;
  Point count = 0;
  int pairs = 0;
  int depth = 0;
  /// A leaf holds 2 to the power of this many points.
  int leafBits = 0;

  [[nodiscard]] WARPLENS_HD ColumnPair* at(Index point) const { return coordinates + point * pairs; }
  [[nodiscard]] WARPLENS_HD double coordinate(Index point, int column) const {
    return at(point)[column / 2][column % 2];
  }
  [[nodiscard]] WARPLENS_HD ColumnPair* lowOf(Node node) const { return boxes + Index{node} * 2 * pairs; }
  [[nodiscard]] WARPLENS_HD ColumnPair* highOf(Node node) const { return lowOf(node) + pairs; }

  [[nodiscard]] WARPLENS_HD Node firstLeaf() const { return Node{1} << depth; }
  [[nodiscard]] WARPLENS_HD Node leafOf(Point point) const { return firstLeaf() + (point >> leafBits); }

  /// The node is that far above the leaves. It is empty unless the result is below `count`.
  [[nodiscard]] WARPLENS_HD Point firstOf(Node node, int height = 0) const {
    return static_cast<Point>(((node << height) - firstLeaf()) << leafBits);
  }

  [[nodiscard]] WARPLENS_HD Point endOf(Node leaf) const {
    return static_cast<Point>(std::min<Index>(Index{firstOf(leaf)} + (1 << leafBits), count));
  }

  [[nodiscard]] WARPLENS_HD double squaredDistance(Point a, Point b) const {
    return sumSquares([ofA = at(a), ofB = at(b)](int pair) {
      const ColumnPair left = ofA[pair];
      const ColumnPair right = ofB[pair];
      return ColumnPair{left[0] - right[0], left[1] - right[1]};
    });
  }

  /// It is rounded just as a distance is, so it is never above that of a point in the box.
  [[nodiscard]] WARPLENS_HD double squaredGap(Point point, Node node) const {
    return sumSquares([own = at(point), low = lowOf(node), high = highOf(node)](int pair) {
      const ColumnPair place = own[pair];
      return gapBetween(place, place, low[pair], high[pair]);
    });
  }

  /// It may be above the least distance between two boxes by rounding, so it is to be scaled by
  /// `gapDiscount`.
  [[nodiscard]] WARPLENS_HD double squaredGapInPair(Node a, Node b, int pair) const {
    const ColumnPair gap = gapBetween(lowOf(a)[pair], highOf(a)[pair], lowOf(b)[pair], highOf(b)[pair]);
    return gap[0] * gap[0] + gap[1] * gap[1];
  }

  [[nodiscard]] WARPLENS_HD double gapDiscount() const { return 1 - (pairs + 2) * 0x1p-51; }

 private:
  WARPLENS_HD static ColumnPair gapBetween(ColumnPair low, ColumnPair high, ColumnPair otherLow,
                                           ColumnPair otherHigh) {
    const auto gap = [&](int i) {
      const double apart = std::max(otherLow[i] - high[i], low[i] - otherHigh[i]);
      return std::max(apart, 0.0);
    };
    return {gap(0), gap(1)};
  }

  template <class Differences>
  [[nodiscard]] WARPLENS_HD double sumSquares(const Differences& differencesOf) const {
    ColumnPair sums{};
    for (int pair = 0; pair < pairs; ++pair) {
      const ColumnPair differences = differencesOf(pair);
      sums = {sums[0] + differences[0] * differences[0], sums[1] + differences[1] * differences[1]};
    }
    return sums[0] + sums[1];
  }
};

}  // namespace warplens::neighbors
