#pragma once

#include "compute/neighbors/tree.hpp"

namespace warplens::test {

/// It is a tree with a copy of its points on the host, for answers by brute force.
struct HostTree {
  neighbors::Tree tree;
  std::vector<neighbors::ColumnPair> coordinates;

  HostTree(const Executor& executor, const std::vector<Column>& columns)
      : tree(neighbors::buildTree(executor, {}, columns,
                                  measurePoints(executor, columns, clustering::Scaling::none))),
        coordinates(executor.download(tree.coordinates)) {}

  [[nodiscard]] neighbors::Point count() const { return tree.view.count; }

  [[nodiscard]] double squaredDistance(neighbors::Point a, neighbors::Point b) {
    return neighbors::TreeView{.coordinates = coordinates.data(), .pairs = tree.view.pairs}.squaredDistance(
        a, b);
  }
};

}  // namespace warplens::test
