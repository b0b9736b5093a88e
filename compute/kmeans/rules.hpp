// Before the iteration and after it: preparing the points, and reporting in the data's own numbers.
#pragma once

#include "compute/core/batch.hpp"
#include "compute/core/reproducible_sum.hpp"
#include "compute/kmeans/coordinates.hpp"

namespace warplens::clustering {

struct MarkIncomplete {
  ArrayView column;
  std::uint8_t* incomplete;

  WARPLENS_HD void operator()(Index row) const {
    if (std::isnan(column.value(row))) incomplete[row] = 1;
  }
};

struct CenterColumn {
  ArrayView column;
  const std::uint8_t* incomplete;
  double offset;
  double scale;
  float* centered;

  WARPLENS_HD void operator()(Index row) const {
    const bool complete = row < column.size && incomplete[row] == 0;
    centered[row] = static_cast<float>(complete ? (column.value(row) - offset) * scale : notANumber);
  }
};

/// Each cluster's sum of a column's original values, as several integers: whole units, and ever finer
/// remainders.
struct SumColumn {
  ArrayView column;
  const Label* labels;
  double unitsPerValue;
  double finePerUnit;
  int digits;

  template <class Sums>
  WARPLENS_HD void operator()(Index row, const Sums& sums) const {
    if (labels[row] == noLabel) return;
    double units = column.value(row) * unitsPerValue;
    for (int digit = 0; digit < digits && units != 0; ++digit) {
      const double whole = std::trunc(units);
      sums.add(Index{digits} * labels[row] + digit, static_cast<Index>(whole));
      units = (units - whole) * finePerUnit;
    }
  }
};

struct SumSquares {
  using Value = ReproducibleSum;

  ArrayView column;
  const Label* labels;
  const double* centers;
  double scale;

  WARPLENS_HD Batch<double> operator()(Index batch) const {
    const Batch<Label> labelOf = loadPacket(labels, batch, column.size);
    const RowBits rows = rowsOf(batch, column.size);
    Batch<double> squares = valueBatch(column, batch);
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      const bool isLabeled = hasRow(rows, row) && labelOf[row] != noLabel;
      const double deviation = isLabeled ? (squares[row] - centers[labelOf[row]]) * scale : 0;
      squares[row] = deviation * deviation;
    }
    return squares;
  }
};

struct MarkLabeled {
  const Label* labels;
  Index rows;
  std::uint8_t* validBits;

  WARPLENS_HD void operator()(Index byte) const {
    validBits[byte] = packValidByte(byte, rows, [&](Index row) { return labels[row] != noLabel; });
  }
};

struct Renumber {
  ArrayView from;
  const Label* numbers;
  Label* to;

  WARPLENS_HD void operator()(Index row) const {
    to[row] = from.isValid(row) ? numbers[from.typed<Label>()[row]] : noLabel;
  }
};

}  // namespace warplens::clustering
