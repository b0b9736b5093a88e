// What the two back ends of products.hpp agree on.
#pragma once

#include "compute/relate/products.hpp"

namespace warplens::relating {

/// Up to `side` factors times as many others.
struct Tile {
  static constexpr int side = 64;
  /// A group of factors, with a step of rows, is what one warp reads at once.
  static constexpr int groupSize = 8;
  static constexpr int stepRows = 32;
  static constexpr int stepBatches = stepRows / batchSize;
  static constexpr Index runRows = 2048;
  /// Each product has a coarse and a fine integer.
  static constexpr Index slots = Index{2} * side * side;

  /// These are on the executor's device. If they are the same, only the products from the diagonal up are
  /// set.
  const Factor* left;
  const Factor* right;
  int leftCount;
  int rightCount;
  RowFilter rows;
  Index size;

  [[nodiscard]] WARPLENS_HD bool isSymmetric() const { return left == right; }
  [[nodiscard]] WARPLENS_HD int leftGroups() const { return (leftCount + groupSize - 1) / groupSize; }
  [[nodiscard]] WARPLENS_HD int rightGroups() const { return (rightCount + groupSize - 1) / groupSize; }

  WARPLENS_HD static int slotOf(int i, int j) { return 2 * (i * side + j); }

  /// Calls `add(slot, amount)` for both integers of a run's sum.
  template <class Add>
  WARPLENS_HD static void addRun(int i, int j, double sum, const Add& add) {
    const double coarse = std::rint(sum * 0x1p22);
    const int slot = slotOf(i, j);
    add(slot, static_cast<Index>(coarse));
    add(slot + 1, static_cast<Index>(std::rint((sum * 0x1p22 - coarse) * 0x1p34)));
  }

  static long double totalOf(Index coarse, Index fine) { return (coarse + fine * 0x1p-34L) * 0x1p-22L; }
};

/// Gives a tile's slots. A step's rows are taken by their place in their batch, and then by their batch.
std::vector<Index> multiplyOnGpu(const Executor& executor, const Tile& tile);

}  // namespace warplens::relating
