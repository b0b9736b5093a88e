// What a scatter plot draws, at a size that does not grow with the table.
#pragma once

#include <optional>
#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/array.hpp"
#include "compute/core/interval.hpp"

namespace warplens {

struct ScatterData {
  Array x;
  Array y;
  /// An int32 for each row. Its group is that modulo `groups`; a row with none is in group `groups`.
  std::optional<Array> labels;
  int groups = 0;
};

struct Viewport {
  Interval x;
  Interval y;
  int width = 0;
  int height = 0;
};

/// Cells run along x, from the lowest y up.
struct DensityGrid {
  Viewport viewport;
  std::vector<Index> counts;
  /// The group with the most rows in each cell, the lowest on a tie. Empty without labels.
  std::vector<std::uint8_t> groups;
};

/// Along an axis of whole numbers, widens the range and the cells until each holds equally many of them.
/// Any other width draws stripes that are not in the data.
Viewport withEvenCells(const Executor& executor, const ScatterData& data, Viewport viewport);

/// Counts every row into the cells, which are histogram bins along each axis.
DensityGrid densityGrid(const Executor& executor, const ScatterData& data, const Viewport& viewport);

struct Marker {
  double x = 0;
  double y = 0;
  int group = 0;
};

/// The rows with finite x and y, in order. For small tables.
std::vector<Marker> markers(const Executor& executor, const ScatterData& data);

}  // namespace warplens
