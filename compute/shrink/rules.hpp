#pragma once

#include <algorithm>

#include "compute/core/sort_keys.hpp"
#include "compute/expression/interpreter.hpp"

namespace warplens::shrinking {

/// The inputs of a threshold's program. A load of `sorted` has its rank as the instruction's literal.
enum class Statistic : std::uint8_t { min, max, sum, mean, median, sorted };

/// `Line` has count, min, max and sum, and `atRank`.
#ifdef __NVCC__
#pragma nv_exec_check_disable
#endif
template <class Line>
WARPLENS_HD double statisticOf(const Line& line, const expression::Instruction& load) {
  if (line.count == 0) return notANumber;
  switch (static_cast<Statistic>(load.first)) {
    case Statistic::min: return line.min;
    case Statistic::max: return line.max;
    case Statistic::sum: return line.sum;
    case Statistic::mean: return line.sum / static_cast<double>(line.count);
    case Statistic::median: {
      const double upper = line.atRank(line.count / 2);
      return line.count % 2 == 1 ? upper : (line.atRank(line.count / 2 - 1) + upper) / 2;
    }
    case Statistic::sorted: break;
  }
  const Index rank = static_cast<Index>(load.literal) + (load.literal < 0 ? line.count : 0);
  return rank >= 0 && rank < line.count ? line.atRank(rank) : notANumber;
}

/// The finite values of one row. It is read again in place of being copied, so any length fits a thread.
struct Row {
  const ArrayView* columns;
  int length;
  Index row;
  Index count = 0;
  double min = infinity;
  double max = -infinity;
  double sum = 0;

  WARPLENS_HD Row(const ArrayView* allColumns, int columnCount, Index index)
      : columns(allColumns), length(columnCount), row(index) {
    forEachValue([this](double value) {
      ++count;
      min = std::min(min, value);
      max = std::max(max, value);
      sum += value;
    });
  }

  /// Quickselect without moving anything: each round counts the values around a pivot, and narrows the
  /// bounds to the values on one side. Every other pivot halves the range of keys, which bounds the rounds.
  [[nodiscard]] WARPLENS_HD double atRank(Index rank) const {
    double low = min;
    double high = max;
    for (bool byKey = false; low < high; byKey = !byKey) {
      const double middle = low / 2 + high / 2;
      const double pivot =
          byKey || middle < low || middle >= high
              ? fromSortKey<double>(toSortKey(low) + (toSortKey(high) - toSortKey(low) - 1) / 2)
              : middle;
      Index atMost = 0;
      double below = low;
      double above = high;
      forEachValue([&](double value) {
        atMost += value <= pivot ? 1 : 0;
        below = value <= pivot ? std::max(below, value) : below;
        above = value > pivot ? std::min(above, value) : above;
      });
      if (atMost == rank + 1) return below;
      if (atMost == rank) return above;
      (atMost > rank ? high : low) = atMost > rank ? below : above;
    }
    return low;
  }

  template <class Visit>
  WARPLENS_HD void forEachValue(const Visit& visit) const {
    for (int column = 0; column < length; ++column) {
      if (const double value = columns[column].value(row); std::isfinite(value)) visit(value);
    }
  }
};

#ifdef __NVCC__
#pragma nv_exec_check_disable
#endif
template <class Line>
WARPLENS_HD double thresholdOf(const Line& line, const expression::ProgramView& program) {
  expression::Interpreter<1> interpreter;
  interpreter.run(program,
                  [&](const expression::Instruction& load, double* to) { *to = statisticOf(line, load); });
  return interpreter.result(0);
}

/// A NaN passes through.
WARPLENS_HD inline double shrunk(double value, double threshold) {
  return value <= threshold ? 0 : value - threshold;
}

/// Float32 or float64 values.
struct Output {
  void* data;
  bool narrow;

  WARPLENS_HD void store(Index row, double value, double threshold) const {
    if (narrow) {
      static_cast<float*>(data)[row] = static_cast<float>(shrunk(value, threshold));
    } else {
      static_cast<double*>(data)[row] = shrunk(value, threshold);
    }
  }
};

struct ShrinkRow {
  const ArrayView* columns;
  const Output* outputs;
  int length;
  expression::ProgramView program;

  WARPLENS_HD void operator()(Index row) const {
    const double threshold = thresholdOf(Row(columns, length, row), program);
    for (int column = 0; column < length; ++column)
      outputs[column].store(row, columns[column].value(row), threshold);
  }
};

/// A row of a few plain floats, which is read once and held in registers.
template <class Real>
struct ShortRow {
  static constexpr int mostColumns = 16;
  static constexpr Real beyond = std::numeric_limits<Real>::infinity();

  /// NaN past the last column.
  Real values[mostColumns];
  /// Only after `sort`.
  Real sorted[mostColumns] = {};
  int count = 0;
  Real min = beyond;
  Real max = -beyond;
  double sum = 0;

  WARPLENS_HD void measure(int length) {
    WARPLENS_UNROLL
    for (int i = 0; i < mostColumns; ++i) {
      if (i == length) break;
      if (!std::isfinite(values[i])) continue;
      ++count;
      min = std::min(min, values[i]);
      max = std::max(max, values[i]);
      sum += values[i];
    }
  }

  /// By a bitonic network, whose comparisons do not depend on the values.
  WARPLENS_HD void sort() {
    WARPLENS_UNROLL
    for (int i = 0; i < mostColumns; ++i) sorted[i] = std::isfinite(values[i]) ? values[i] : beyond;
    constexpr int partners[] = {1, 3, 1, 7, 2, 1, 15, 4, 2, 1};
    WARPLENS_UNROLL
    for (const int partner : partners) {
      WARPLENS_UNROLL
      for (int i = 0; i < mostColumns; ++i) {
        if ((i ^ partner) < i) continue;
        const Real lesser = std::min(sorted[i], sorted[i ^ partner]);
        sorted[i ^ partner] = std::max(sorted[i], sorted[i ^ partner]);
        sorted[i] = lesser;
      }
    }
  }

  [[nodiscard]] WARPLENS_HD double atRank(Index rank) const {
    Real found = 0;
    WARPLENS_UNROLL
    for (int i = 0; i < mostColumns; ++i) found = i == static_cast<int>(rank) ? sorted[i] : found;
    return found;
  }
};

template <class Real>
struct ShrinkShortRow {
  static constexpr int mostColumns = ShortRow<Real>::mostColumns;
  static constexpr bool boundByMemory = sizeof(Real) == 4;

  const Real* columns[mostColumns];
  Real* outputs[mostColumns];
  int length;
  bool needsOrder;
  expression::ProgramView program;

  WARPLENS_HD void operator()(Index row) const {
    ShortRow<Real> line;
    WARPLENS_UNROLL
    for (int i = 0; i < mostColumns; ++i)
      line.values[i] = i < length ? columns[i][row] : static_cast<Real>(notANumber);
    line.measure(length);
    if (needsOrder) line.sort();
    const double threshold = thresholdOf(line, program);
    WARPLENS_UNROLL
    for (int i = 0; i < mostColumns; ++i) {
      if (i == length) break;
      outputs[i][row] = static_cast<Real>(shrunk(line.values[i], threshold));
    }
  }
};

struct ShrinkColumn {
  ArrayView column;
  Output output;
  double threshold;

  WARPLENS_HD void operator()(Index row) const { output.store(row, column.value(row), threshold); }
};

}  // namespace warplens::shrinking
