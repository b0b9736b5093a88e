#pragma once

#include <optional>

#include "compute/backend/stage.hpp"
#include "compute/kmeans/points.hpp"
#include "compute/neighbors/sketch.hpp"

namespace warplens::neighbors {

/// A row is numbered in 32 bits.
inline constexpr Index mostRows = 2'000'000'000;

/// A k-d tree of a table's distinct complete rows. Coordinates are float64, and a typical deviation is
/// about 1.
struct Tree {
  Buffer<ColumnPair> coordinates;
  Buffer<ColumnPair> boxes;
  TreeView view;
  /// It is made where there are too many columns for the boxes to rule out much.
  std::optional<Sketch> sketch;
  /// Each row has its point, or `noPoint` if it is incomplete.
  Buffer<Point> pointOfRow;
  /// Each point has the count of its rows.
  Buffer<std::uint32_t> repeats;
  /// Each row has a hash of its values.
  Buffer<std::uint64_t> hashes;
};

/// Tells whether a tree of these would have a sketch. Its search then takes time by the square of the rows.
bool needsSketch(const clustering::Points& measured);

/// It is local, and takes up to `mostRows`. Constant columns are left out. The result does not depend on the
/// order of the rows. Throws ParameterError for values too far apart to square.
Tree buildTree(const Executor& executor, const Stage& stage, const std::vector<Column>& columns,
               const clustering::Points& measured);

/// Calls `rule(node)` for each node, after its children. The GPU needs the loop of `From<Rule>`.
template <class Rule>
void forNodesUpward(const Executor& executor, const TreeView& tree, const Rule& rule) {
  for (Index first = tree.firstLeaf(); first > 0; first /= 2)
    forEach(executor, first, From<Rule>{first, rule}, Index{tree.pairs} << tree.leafBits);
}

}  // namespace warplens::neighbors
