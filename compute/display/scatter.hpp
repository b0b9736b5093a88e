// What a scatter plot draws, at a size that does not grow with the table.
#pragma once

#include <optional>
#include <vector>

#include "base/interval.hpp"
#include "base/viewport.hpp"
#include "compute/core/selection.hpp"
#include "compute/groups/groups.hpp"

namespace warplens {

struct ScatterData {
  Array x;
  Array y;
  /// If set, only these rows are counted; markers tell of them.
  std::optional<Selection> selection;
  /// A row's layer is its group modulo `layers`; that of a row in no group is `layers`.
  std::optional<Groups> groups;
  int layers = 0;
  /// Values to average in each cell, in place of groups.
  std::optional<Array> shades;
};

/// Cells run along x, from the lowest y up.
struct DensityGrid {
  Viewport viewport;
  std::vector<Index> counts;
  /// The layer with the most rows in each cell, the lowest on a tie. Empty without groups.
  std::vector<std::uint8_t> layers;
  /// Of each cell's finite shades; NaN if it has none. Empty without shades.
  std::vector<double> means;
};

/// It is a density grid as a picture needs it, with a byte for each count.
struct DensityLevels {
  Viewport viewport;
  /// An empty cell has 0. The others go by the logarithm of their count, from 1 for one row to 255 for the
  /// peak.
  std::vector<std::uint8_t> levels;
  Index rows = 0;
  Index peak = 0;
  /// These two are as in a grid.
  std::vector<std::uint8_t> layers;
  std::vector<double> means;
};

/// Along an axis of whole numbers, widens the range and the cells until each holds equally many of them.
/// Any other width draws stripes that are not in the data.
Viewport withEvenCells(const Executor& executor, const ScatterData& data, Viewport viewport);

/// Counts every row into the cells, which are histogram bins along each axis.
DensityGrid densityGrid(const Executor& executor, const ScatterData& data, const Viewport& viewport);

/// Counts likewise, and leaves the counts on the device.
DensityLevels densityLevels(const Executor& executor, const ScatterData& data, const Viewport& viewport);

/// The rows in view, in order. For when those are few.
std::vector<Marker> markers(const Executor& executor, const ScatterData& data, const Viewport& viewport);

/// The row nearest to the middle of `around`, measured in its cells, among those within it; the first of
/// equals.
std::optional<Index> nearestRow(const Executor& executor, const ScatterData& data, const Viewport& around);

/// The mean x and y of each group's rows; NaN if none has both.
std::vector<std::pair<double, double>> groupMeans(const Executor& executor, const ScatterData& data);

/// Where a logarithmic axis can start; infinity if no value is above zero.
double leastPositive(const Executor& executor, const Array& values);

}  // namespace warplens
