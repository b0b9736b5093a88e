#pragma once

#include "compute/core/sort_keys.hpp"
#include "compute/expression/polygon.hpp"
#include "compute/histogram/binning.hpp"

namespace warplens::expression {

/// Flags the rows in which each of a few columns lies within a range.
struct SelectBox {
  static constexpr int mostSides = 4;

  /// The range is of the stored numbers' sort keys, which are compared without float64.
  struct Side {
    ArrayView values;
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    [[nodiscard]] WARPLENS_HD RowBits within(Index batch) const {
      const Batch<RowBits> holds = convertBatch(values, batch, 0U, [this](auto stored) {
        using Key = SortKey<decltype(stored)>;
        const auto key = static_cast<Key>(toSortKey(stored));
        return key >= static_cast<Key>(low) && key <= static_cast<Key>(high);
      });
      RowBits rows = 0;
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) rows |= holds[row] << row;
      return rows;
    }
  };

  Side sides[mostSides];
  int count = 0;
  std::uint64_t* flags = nullptr;

  WARPLENS_HD void operator()(Index batch) const {
    RowBits inside = allRows;
    WARPLENS_UNROLL
    for (int i = 0; i < mostSides; ++i) {
      if (i == count || inside == 0) break;
      inside &= sides[i].within(batch);
    }
    flags[batch] = flagsOfBits(inside);
  }
};

/// Flags the rows within a polygon. A grid lies over it, and only a row in a cell that the outline touches is
/// tested against sides: against those that reach its line of cells.
struct SelectLasso {
  static constexpr bool boundByMemory = true;

  /// With a slot on either end of each axis, and one for the missing, a line of cells fills 256 bytes.
  static constexpr int slots = 256;
  static constexpr int bins = slots - 3;

  enum Cover : std::uint8_t { outside = 0, inside = 1, onOutline = 2 };

  /// The x and y of one end, then of the other.
  using Side = Packet<double, 4>;

  struct Axis {
    ArrayView values;
    Binning binning;

    [[nodiscard]] WARPLENS_HD double coordinate(Index row) const {
      return binning.logarithmic ? std::log10(values.value(row)) : values.value(row);
    }
  };

  Axis x;
  Axis y;
  const Cover* cells;
  /// For each line, and one past the last, where its sides start.
  const int* firstSides;
  const Side* sides;
  double boundingBox[4];
  /// Whether rows that have no flag yet are to stay without.
  bool narrows;
  std::uint64_t* flags;

  WARPLENS_HD void usualCase(const auto& expect) {
    x.binning.expectPlain(x.values, ScalarType::float32, expect);
    y.binning.expectPlain(y.values, ScalarType::float32, expect);
  }

  WARPLENS_HD void operator()(Index batch) const {
    const Batch<int> columns = x.binning.slotsOf(x.values, batch);
    const Batch<int> lines = y.binning.slotsOf(y.values, batch);
    // These have a byte for each row.
    std::uint64_t covers = 0;
    std::uint64_t lineOf = 0;
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      covers |= std::uint64_t{cells[lines[row] * slots + columns[row]]} << 8 * row;
      lineOf |= static_cast<std::uint64_t>(lines[row]) << 8 * row;
    }
    const std::uint64_t wanted = narrows ? flags[batch] : flagsOfBits(allRows);
    std::uint64_t found = covers & wanted;
    for (std::uint64_t unsure = covers / onOutline & wanted; unsure != 0; unsure &= unsure - 1) {
      const int bit = lowestBit(unsure);
      if (holds(batch * batchSize + bit / 8, static_cast<std::uint8_t>(lineOf >> bit)))
        found |= std::uint64_t{1} << bit;
    }
    flags[batch] = found;
  }

  [[nodiscard]] WARPLENS_HD bool holds(Index row, int line) const {
    const double across = x.coordinate(row);
    const double up = y.coordinate(row);
    bool isOdd = false;
    for (int i = firstSides[line]; i < firstSides[line + 1]; ++i) {
      const Side side = sides[i];
      isOdd = isOdd != passesRightOf(across, up, &side[0], &side[2]);
    }
    return isOdd && isInBoundingBox(across, up, boundingBox);
  }
};

}  // namespace warplens::expression
