#pragma once

#include "compute/core/atomic.hpp"
#include "compute/core/least.hpp"
#include "compute/display/scatter.hpp"
#include "compute/histogram/binning.hpp"

namespace warplens::display {

/// On a logarithmic axis, the bins are of the logarithms.
struct AxisCells {
  ArrayView values;
  Binning binning;
  bool logarithmic;

  [[nodiscard]] WARPLENS_HD double position(Index row) const {
    return logarithmic ? std::log2(values.value(row)) : values.value(row);
  }

  [[nodiscard]] WARPLENS_HD int slot(Index row) const {
    return logarithmic ? binning.slotOf(position(row)) : binning.slotAt(values, row);
  }

  /// From the middle of the axis, in cells.
  [[nodiscard]] WARPLENS_HD double offset(Index row) const {
    const double low = binning.edges[0];
    return ((position(row) - low) / (binning.edges[binning.bins] - low) - 0.5) * binning.bins;
  }
};

struct Cells {
  static constexpr Index outOfView = -1;

  AxisCells x;
  AxisCells y;

  [[nodiscard]] WARPLENS_HD Index count() const { return Index{x.binning.bins} * y.binning.bins; }

  [[nodiscard]] WARPLENS_HD Index of(Index row) const {
    const int column = x.slot(row);
    const int line = y.slot(row);
    return x.binning.isBin(column) && y.binning.isBin(line) ? Index{line - 1} * x.binning.bins + column - 1
                                                            : outOfView;
  }
};

/// Values as integers, whose sums are the same in any order.
struct FixedPoint {
  ArrayView values;
  double lowest = 0;
  double unitsPerValue = 0;

  [[nodiscard]] WARPLENS_HD Index units(double value) const {
    return static_cast<Index>(std::rint((value - lowest) * unitsPerValue));
  }

  [[nodiscard]] double mean(Index sum, Index count) const {
    return count == 0 ? notANumber
                      : lowest + static_cast<double>(sum) / static_cast<double>(count) / unitsPerValue;
  }
};

/// Each group has a layer of its own, so a row costs one atomic and compact groups touch little memory.
struct CountIntoLayers {
  Cells cells;
  RowFilter rows;
  GroupsView groups;
  int layers;
  Index* counts;

  WARPLENS_HD void operator()(Index row) const {
    const Index cell = rows.keeps(row) ? cells.of(row) : Cells::outOfView;
    if (cell == Cells::outOfView) return;
    const int group = groups.of(row);
    const int layer = group == groups.count ? layers : group % layers;
    AtomicRef<Index>(counts[layer * cells.count() + cell]).fetch_add(1, relaxed);
  }
};

/// Three layers: the rows that have a shade, those that have none, and the sum of the shades.
struct SumShades {
  Cells cells;
  RowFilter rows;
  FixedPoint shades;
  Index* sums;

  WARPLENS_HD void operator()(Index row) const {
    const Index cell = rows.keeps(row) ? cells.of(row) : Cells::outOfView;
    if (cell == Cells::outOfView) return;
    const double shade = shades.values.value(row);
    AtomicRef<Index>(sums[(std::isfinite(shade) ? 0 : cells.count()) + cell]).fetch_add(1, relaxed);
    if (std::isfinite(shade))
      AtomicRef<Index>(sums[2 * cells.count() + cell]).fetch_add(shades.units(shade), relaxed);
  }
};

/// Adds the layers up into the first one.
struct FlattenLayers {
  Index* layers;
  Index cells;
  int count;
  std::uint8_t* largest;

  WARPLENS_HD void operator()(Index cell) const {
    Index total = 0;
    Index most = -1;
    for (int layer = 0; layer < count; ++layer) {
      const Index rows = layers[layer * cells + cell];
      total += rows;
      if (rows <= most) continue;
      most = rows;
      largest[cell] = static_cast<std::uint8_t>(layer);
    }
    layers[cell] = total;
  }
};

struct MarkInView {
  Cells cells;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index row) const { flags[row] = cells.of(row) == Cells::outOfView ? 0 : 1; }
};

struct MakeMarkers {
  const Index* rows;
  ArrayView x;
  ArrayView y;
  GroupsView groups;
  /// Has no data if there are none.
  ArrayView shades;
  RowFilter selection;
  Marker* markers;

  WARPLENS_HD void operator()(Index i) const {
    const Index row = rows[i];
    markers[i] = {x.value(row), y.value(row), groups.of(row),
                  shades.data != nullptr ? shades.value(row) : notANumber, selection.keeps(row)};
  }
};

struct FindNearest {
  using Value = Least;

  Cells cells;

  WARPLENS_HD void operator()(Index row, Value& nearest) const {
    if (cells.of(row) == Cells::outOfView) return;
    const double across = cells.x.offset(row);
    const double up = cells.y.offset(row);
    nearest.merge({across * across + up * up, row});
  }
};

/// Three slots for each group: its rows, and the sums of x and y.
struct SumPositions {
  FixedPoint x;
  FixedPoint y;
  GroupsView groups;

  template <class Sums>
  WARPLENS_HD void operator()(Index row, const Sums& sums) const {
    const Index group = groups.of(row);
    const double across = x.values.value(row);
    const double up = y.values.value(row);
    if (group == groups.count || !std::isfinite(across) || !std::isfinite(up)) return;
    sums.add(3 * group, 1);
    sums.add(3 * group + 1, x.units(across));
    sums.add(3 * group + 2, y.units(up));
  }
};

struct FindLeastPositive {
  struct Value {
    double least = infinity;

    WARPLENS_HD void merge(const Value& other) { least = std::min(least, other.least); }
  };

  ArrayView values;

  WARPLENS_HD void operator()(Index row, Value& total) const {
    if (const double value = values.value(row); value > 0) total.merge({value});
  }
};

}  // namespace warplens::display
