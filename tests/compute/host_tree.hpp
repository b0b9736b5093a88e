#pragma once

#include "compute/neighbors/tree.hpp"

namespace warplens::test {

/// It is a tree with a copy of its points on the host, for answers by brute force.
struct HostTree {
  neighbors::Tree tree;
  Buffer<neighbors::ColumnPair> coordinates;

  HostTree(const Executor& executor, const std::vector<Column>& columns)
      : tree(neighbors::buildTree(executor, {}, columns,
                                  measurePoints(executor, columns, clustering::Scaling::none))),
        coordinates(hostBuffer<neighbors::ColumnPair>(tree.coordinates.size())) {
    executor.copy(coordinates.data(), tree.coordinates.data(), coordinates.size());
  }

  [[nodiscard]] neighbors::Point count() const { return tree.view.count; }

  [[nodiscard]] double squaredDistance(neighbors::Point a, neighbors::Point b) const {
    return neighbors::TreeView{.coordinates = coordinates.data(), .pairs = tree.view.pairs}.squaredDistance(
        a, b);
  }
};

}  // namespace warplens::test
