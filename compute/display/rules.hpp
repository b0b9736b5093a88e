#pragma once

#include "compute/core/atomic.hpp"
#include "compute/core/least.hpp"
#include "compute/display/scatter.hpp"
#include "compute/histogram/binning.hpp"

namespace warplens::display {

struct AxisCells {
  ArrayView values;
  Binning binning;

  [[nodiscard]] WARPLENS_HD Batch<int> slots(Index batch) const { return binning.slotsOf(values, batch); }

  /// From the middle of the axis, in cells.
  [[nodiscard]] WARPLENS_HD double offset(Index row) const {
    const double low = position(binning.edges[0]);
    const double high = position(binning.edges[binning.bins]);
    return ((position(values.value(row)) - low) / (high - low) - 0.5) * binning.bins;
  }

 private:
  [[nodiscard]] WARPLENS_HD double position(double value) const {
    return binning.logarithmic ? std::log2(value) : value;
  }
};

/// Cells are numbered a square tile after another, so that a dense patch of the plot takes few tiles.
struct Cells {
  static constexpr int tileSide = 32;
  static_assert(tileSide * tileSide == placesPerTile);

  AxisCells x;
  AxisCells y;

  WARPLENS_HD void expectPlain(ScalarType type, const auto& expect) {
    x.binning.expectPlain(x.values, type, expect);
    y.binning.expectPlain(y.values, type, expect);
  }

  /// With those that pad the last tiles.
  [[nodiscard]] WARPLENS_HD int count() const { return tilesAlong(x) * tilesAlong(y) * placesPerTile; }

  [[nodiscard]] WARPLENS_HD int at(unsigned column, unsigned line) const {
    const unsigned tile = line / tileSide * tilesAlong(x) + column / tileSide;
    return static_cast<int>(tile * placesPerTile + line % tileSide * tileSide + column % tileSide);
  }

  [[nodiscard]] WARPLENS_HD int inGridOrder(Index place) const {
    return at(static_cast<int>(place) % x.binning.bins, static_cast<int>(place) / x.binning.bins);
  }

  /// `nowhere` for a row that is out of view or not kept.
  [[nodiscard]] WARPLENS_HD Batch<int> of(Index batch, RowFilter rows = {}) const {
    const RowBits kept = rows.keptOf(batch, x.values.size);
    if (kept == 0) return allNowhere();
    const Batch<int> columns = x.slots(batch);
    const Batch<int> lines = y.slots(batch);
    Batch<int> cells;
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      const bool inView = hasRow(kept, row) && x.binning.isBin(columns[row]) && y.binning.isBin(lines[row]);
      cells[row] = inView ? at(columns[row] - 1, lines[row] - 1) : nowhere;
    }
    return cells;
  }

 private:
  WARPLENS_HD static int tilesAlong(const AxisCells& axis) {
    return (axis.binning.bins + tileSide - 1) / tileSide;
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

  [[nodiscard]] WARPLENS_HD double mean(Index sum, Index count) const {
    return count == 0 ? notANumber
                      : lowest + static_cast<double>(sum) / static_cast<double>(count) / unitsPerValue;
  }
};

/// Each group has a layer of its own, so a row is counted once and compact groups touch little memory.
struct PlaceInLayers {
  Cells cells;
  RowFilter rows;
  GroupsView groups;
  int layers;

  WARPLENS_HD void usualCase(const auto& expect) { cells.expectPlain(ScalarType::float32, expect); }
  WARPLENS_HD void wideCase(const auto& expect) { cells.expectPlain(ScalarType::float64, expect); }
  auto rowInputs() { return std::tie(cells.x.values, cells.y.values, rows, groups.values); }

  WARPLENS_HD Batch<int> operator()(Index batch) const {
    Batch<int> places = cells.of(batch, rows);
    if (groups.count == 0) return places;
    const Batch<int> groupOf = groups.ofBatch(batch);
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      if (places[row] != nowhere) places[row] += layerOf(groupOf[row]) * cells.count();
    }
    return places;
  }

  [[nodiscard]] WARPLENS_HD int layerOf(int group) const {
    if (group == groups.count) return layers;
    return group < layers ? group : group % layers;
  }
};

/// Three layers: the rows that have a shade, those that have none, and the sum of the shades.
struct SumShades {
  Cells cells;
  RowFilter rows;
  FixedPoint shades;
  Index* sums;

  auto rowInputs() { return std::tie(cells.x.values, cells.y.values, rows, shades.values); }

  WARPLENS_HD void operator()(Index batch) const {
    const Batch<int> cellOf = cells.of(batch, rows);
    const Batch<double> shadeOf = valueBatch(shades.values, batch);
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      if (cellOf[row] == nowhere) continue;
      const bool shaded = std::isfinite(shadeOf[row]);
      addTo(sums[(shaded ? 0 : cells.count()) + cellOf[row]], 1);
      if (shaded) addTo(sums[2 * cells.count() + cellOf[row]], shades.units(shadeOf[row]));
    }
  }
};

/// These two put the cells in the order of a DensityGrid.
struct FlattenLayers {
  Cells cells;
  const Index* layers;
  int count;
  Index* totals;
  std::uint8_t* largest;

  WARPLENS_HD void operator()(Index place) const {
    const int cell = cells.inGridOrder(place);
    Index total = 0;
    Index most = -1;
    for (int layer = 0; layer < count; ++layer) {
      const Index rows = layers[layer * cells.count() + cell];
      total += rows;
      if (rows <= most) continue;
      most = rows;
      largest[place] = static_cast<std::uint8_t>(layer);
    }
    totals[place] = total;
  }
};

struct AverageShades {
  SumShades summed;
  Index* totals;
  double* means;

  WARPLENS_HD void operator()(Index place) const {
    const Index* const sums = summed.sums + summed.cells.inGridOrder(place);
    const Index layer = summed.cells.count();
    totals[place] = sums[0] + sums[layer];
    means[place] = summed.shades.mean(sums[2 * layer], sums[0]);
  }
};

struct TotalCounts {
  struct Value {
    Index rows = 0;
    Index peak = 0;

    WARPLENS_HD void merge(const Value& other) {
      rows += other.rows;
      peak = std::max(peak, other.peak);
    }
  };

  const Index* counts;

  WARPLENS_HD void operator()(Index cell, Value& total) const { total.merge({counts[cell], counts[cell]}); }
};

struct LevelCounts {
  const Index* counts;
  float levelsPerDoubling;
  std::uint8_t* levels;

  WARPLENS_HD void operator()(Index cell) const {
    const auto count = static_cast<float>(counts[cell]);
    levels[cell] = count == 0 ? 0 : static_cast<std::uint8_t>(1.5F + std::log2(count) * levelsPerDoubling);
  }
};

struct MarkInView {
  Cells cells;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index batch) const {
    const auto inView = [](int cell) -> std::uint8_t { return cell == nowhere ? 0 : 1; };
    storePacket(flags, batch, cells.x.values.size, mapBatch(cells.of(batch), inView));
  }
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

  WARPLENS_HD void operator()(Index batch, Value& nearest) const {
    const Batch<int> cellOf = cells.of(batch);
    RowBits inView = 0;
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) inView |= (cellOf[row] != nowhere ? 1U : 0U) << row;
    for (; inView != 0; inView &= inView - 1) {
      const Index row = batch * batchSize + lowestBit(inView);
      const double across = cells.x.offset(row);
      const double up = cells.y.offset(row);
      nearest.merge({across * across + up * up, row});
    }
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
