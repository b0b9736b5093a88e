#include "compute/relate/compare.hpp"

#include <boost/math/distributions/students_t.hpp>

#include <numeric>

#include "compute/backend/counting.hpp"
#include "compute/relate/compare_rules.hpp"

namespace warplens {
namespace {

using relating::Classes;
using relating::PowerSums;

/// What the rows of one side have in one column.
struct Side {
  RowFilter rows;
  std::vector<Index> counts;
  PowerSums sums;
};

Side measureSide(const Executor& executor, const ComparableColumn& comparable, const Selection& selection) {
  const Classes& classes = *comparable.classes;
  const ArrayView values = comparable.column.values.view();
  Side side{.rows = {selection.flags.data()}};
  const Buffer<Index> counts = countPlaces(executor, values.size, Classes::most,
                                           relating::PlaceInClasses{classes.ofRow.view(), side.rows});
  if (comparable.column.kind != ColumnKind::text) {
    side.sums =
        reduce(executor, batchesOf(values.size), relating::SumPowers{values, side.rows, classes.frame});
  }
  side.counts = executor.download(counts.first(std::ssize(classes.totals)));
  return side;
}

/// All the sums are integers, so taking a side from the totals loses nothing.
Side restBeside(const Side& side, const Classes& classes) {
  Side rest{{side.rows.flags, 0}, classes.totals, classes.sums.without(side.sums)};
  std::ranges::transform(classes.totals, side.counts, rest.counts.begin(), std::minus{});
  return rest;
}

double valueCountOf(const Side& side) {
  return static_cast<double>(std::reduce(side.counts.begin(), side.counts.end()));
}

std::vector<double> sharesInBins(const Side& side, const Classes& classes) {
  std::vector<double> shares(classes.bins);
  for (std::size_t i = 0; i < side.counts.size(); ++i)
    shares[classes.binOf[i]] += static_cast<double>(side.counts[i]);
  const double total = std::max(valueCountOf(side), 1.0);
  for (double& share : shares) share /= total;
  return shares;
}

/// This is the statistic of Kolmogorov and Smirnov for ordered classes, and else the total variation
/// distance.
double separationOf(const Side& a, const Side& b, bool areOrdered) {
  const double totalA = valueCountOf(a);
  const double totalB = valueCountOf(b);
  if (totalA == 0 || totalB == 0) return 0;
  // Differences of shares are in units of 1 / (totalA * totalB), in which they are whole.
  Int128 running = 0;
  Int128 widest = 0;
  for (std::size_t i = 0; i < a.counts.size(); ++i) {
    const Int128 gap =
        Int128{a.counts[i]} * std::llround(totalB) - Int128{b.counts[i]} * std::llround(totalA);
    running += areOrdered ? gap : std::max<Int128>(gap, 0);
    widest = std::max({widest, running, -running});
  }
  return static_cast<double>(widest) / (totalA * totalB);
}

/// The wide type keeps the variance of any float64 values in range.
struct SideMoments {
  long double count = 0;
  long double mean = notANumber;
  long double scatter = 0;
};

SideMoments momentsOf(const Executor& executor, const ComparableColumn& comparable, const Side& side) {
  if (side.sums.count == 0) return {};
  const relating::Frame& frame = comparable.classes->frame;
  const relating::Powers powers = side.sums.powers();
  if (powers.isAccurate()) {
    return {powers.count, (frame.scaledPivot + powers.mean()) / frame.scale,
            powers.scatter() / frame.scale / frame.scale};
  }
  const Spread spread = measureSpread(executor, comparable.column.values, side.rows);
  return {powers.count, spread.mean, powers.count * spread.deviation * spread.deviation};
}

double cohensD(const SideMoments& a, const SideMoments& b) {
  const long double scatter = a.scatter + b.scatter;
  if (scatter == 0) return notANumber;
  return static_cast<double>((a.mean - b.mean) / std::sqrt(scatter / (a.count + b.count - 2)));
}

double welchsP(const SideMoments& a, const SideMoments& b) {
  if (a.count < 2 || b.count < 2) return notANumber;
  const long double errorA = a.scatter / (a.count - 1) / a.count;
  const long double errorB = b.scatter / (b.count - 1) / b.count;
  const long double error = errorA + errorB;
  if (error == 0) return a.mean == b.mean ? notANumber : 0;
  const long double freedom =
      error * error / (errorA * errorA / (a.count - 1) + errorB * errorB / (b.count - 1));
  const auto t = static_cast<double>(std::abs(a.mean - b.mean) / std::sqrt(error));
  if (std::isinf(t * t)) return 0;
  return 2 * cdf(boost::math::students_t(static_cast<double>(freedom)), -t);
}

Difference differenceOf(const Executor& executor, const ComparableColumn& comparable, const Side& a,
                        const Side& b) {
  const Classes& classes = *comparable.classes;
  const bool isNumeric = comparable.column.kind != ColumnKind::text;
  Difference difference{.separation = separationOf(a, b, isNumeric),
                        .sharesA = sharesInBins(a, classes),
                        .sharesB = sharesInBins(b, classes),
                        .categories = classes.categories};
  if (!isNumeric) return difference;
  const SideMoments ofA = momentsOf(executor, comparable, a);
  const SideMoments ofB = momentsOf(executor, comparable, b);
  difference.meanA = static_cast<double>(ofA.mean);
  difference.meanB = static_cast<double>(ofB.mean);
  difference.effect = cohensD(ofA, ofB);
  difference.p = welchsP(ofA, ofB);
  return difference;
}

}  // namespace

std::vector<Difference> compareRows(const Executor& executor, const std::vector<ComparableColumn>& columns,
                                    const Selection& a, const std::optional<Selection>& b) {
  std::vector<Difference> differences;
  differences.reserve(columns.size());
  for (const ComparableColumn& column : columns) {
    const Side first = measureSide(executor, column, a);
    const Side second = b ? measureSide(executor, column, *b) : restBeside(first, *column.classes);
    differences.push_back(differenceOf(executor, column, first, second));
  }
  return differences;
}

}  // namespace warplens
