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

inline constexpr int shortRowColumns = 16;

/// A row of a few plain floats, which is read once and held in registers.
template <class Real>
using ShortValues = Packet<Real, shortRowColumns>;

/// With NaN as infinity, by a bitonic network, whose comparisons do not depend on them.
template <class Real>
WARPLENS_HD ShortValues<Real> ascending(ShortValues<Real> row) {
  WARPLENS_UNROLL
  for (int i = 0; i < shortRowColumns; ++i) row[i] = std::isnan(row[i]) ? Real{floatInfinity} : +row[i];
  const auto orderWith = [&](int partner) {
    WARPLENS_UNROLL
    for (int i = 0; i < shortRowColumns; ++i) {
      if ((i ^ partner) < i) continue;
      const Real one = row[i];
      const Real other = row[i ^ partner];
      row[i] = other < one ? other : one;
      row[i ^ partner] = other < one ? one : other;
    }
  };
  WARPLENS_UNROLL
  for (int level = 0; level < 4; ++level) {
    orderWith((2 << level) - 1);
    WARPLENS_UNROLL
    for (int lower = 2; lower >= 0; --lower) {
      if (lower < level) orderWith(1 << lower);
    }
  }
  return row;
}

template <class Real>
struct ShortRow {
  /// This and the sum are filled only if the threshold needs them.
  const Real* sorted;
  int count = 0;
  Real min = floatInfinity;
  Real max = -floatInfinity;
  double sum = 0;

  /// A NaN changes nothing.
  WARPLENS_HD void add(Real value) {
    count += std::isnan(value) ? 0 : 1;
    min = value < min ? value : min;
    max = value > max ? value : max;
  }

  [[nodiscard]] WARPLENS_HD double atRank(Index rank) const { return sorted[rank]; }
};

template <class Real>
struct ShrinkShortRow {
  static constexpr bool boundByMemory = sizeof(Real) == 4;

  /// Past `length`, these repeat the last column. So no load waits for a branch, and no store but each
  /// fourth.
  const Real* columns[shortRowColumns];
  Real* outputs[shortRowColumns];
  int length;
  bool needsSum;
  bool needsOrder;
  expression::ProgramView program;

  WARPLENS_HD void operator()(Index row) const {
    ShortValues<Real> values;
    ShortValues<Real> finite;
    WARPLENS_UNROLL
    for (int i = 0; i < shortRowColumns; ++i) values[i] = columns[i][row];
    WARPLENS_UNROLL
    for (int i = 0; i < shortRowColumns; ++i)
      finite[i] = i < length && std::isfinite(values[i]) ? +values[i] : static_cast<Real>(notANumber);

    ShortValues<Real> sorted;
    ShortRow<Real> line{sorted.values};
    forColumns([&](int i) { line.add(finite[i]); });
    if (needsSum) forColumns([&](int i) { line.sum += std::isnan(finite[i]) ? 0 : finite[i]; });
    if (needsOrder) sorted = ascending(finite);
    const double threshold = thresholdOf(line, program);
    forColumns([&](int i) { outputs[i][row] = static_cast<Real>(shrunk(values[i], threshold)); });
  }

 private:
  template <class Visit>
  WARPLENS_HD void forColumns(const Visit& visit) const {
    WARPLENS_UNROLL
    for (int i = 0; i < shortRowColumns; ++i) {
      if (i / 4 * 4 < length) visit(i);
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
