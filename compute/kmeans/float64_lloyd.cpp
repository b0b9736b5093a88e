#include "compute/kmeans/float64_lloyd.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/groups/groups.hpp"
#include "compute/kmeans/means.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::clustering {

Float64Lloyd::Float64Lloyd(const Executor& executor, const std::vector<Column>& columns, const Points& points,
                           const KMeansParameters& parameters, int start)
    : executor_(&executor), columns_(&columns), points_(&points) {
  // The largest distance is then 2^400, so neither its square nor that of a far smaller one is out of range.
  const double unit = std::min(points.unit, 1.0) * 0x1p400;
  std::vector<WeightedColumn> weighted;
  for (const Axis& axis : points.axes) {
    weighted.push_back({columns[weighted.size()].values.view(), unit / axis.divisor});
    state_.whole.push_back(axis.spread);
    state_.scales.push_back(axis.divisor);
  }
  weighted_ = executor.upload(weighted);
  state_.labels =
      Array(executor.filled<Label>(points.incomplete.size(), 0xFF),
            points.missing() > 0 ? validBitsOf(executor, points.incomplete) : Buffer<std::uint8_t>());
  chooseStart(parameters, start);
}

std::vector<double> Float64Lloyd::valuesOf(const std::vector<Index>& rows) const {
  const Table fetched = fetchRows(*executor_, {*columns_}, rows);
  std::vector<double> values;
  for (Index row = 0; row < fetched.rows(); ++row) {
    for (const Column& column : fetched.columns) values.push_back(column.values.view().value(row));
  }
  return values;
}

void Float64Lloyd::chooseStart(const KMeansParameters& parameters, int start) {
  const std::uint8_t* const incomplete = points_->incomplete.data();
  const auto nearest = executor_->allocate<double>(points_->incomplete.size());
  const bool takesFarthest = parameters.start == KMeansStart::maxMin;
  const Random random{parameters.seed, static_cast<std::uint64_t>(start)};
  Buffer<double> newCenter;
  for (Index round = 0; round < parameters.k; ++round) {
    executor_->report("Choosing the first centres", round, parameters.k);
    const auto found = reduce(*executor_, nearest.size(),
                              DrawFarRows{rows(), incomplete, newCenter.data(), takesFarthest, random,
                                          round * points_->partition.total(), firstRow(), nearest.data()});
    if (found.drawn[0].measure > 0) {
      throw ParameterError("k", std::format("k is {}, but the chosen columns have only {}", parameters.k,
                                            formatCount(round, "distinct row")));
    }
    std::vector<Index> candidates;
    for (const Least& drawn : found.drawn) candidates.push_back(drawn.place);
    Index best = 0;
    if (round > 0 && !takesFarthest) {
      const Buffer<double> values = executor_->upload(valuesOf(candidates));
      const auto scores = reduce(*executor_, nearest.size(),
                                 ScoreCandidates{rows(), incomplete, values.data(), nearest.data()});
      best = std::ranges::max_element(scores.gains, {}, &ReproducibleSum::total) - std::begin(scores.gains);
    }
    newCenter = executor_->upload(state_.centers.emplace_back(valuesOf({candidates[best]})));
  }
}

Index Float64Lloyd::relabel() {
  const Array before = state_.labels;
  const int k = static_cast<int>(state_.centers.size());
  // Snapshots share the earlier labels, so those are not written to.
  const auto labels = executor_->allocate<Label>(before.size());
  state_.labels = Array(labels, before.validBits());
  while (true) {
    std::vector<double> coordinates;
    for (const std::vector<double>& center : state_.centers)
      std::ranges::copy(center, std::back_inserter(coordinates));
    const Buffer<double> centers = executor_->upload(coordinates);
    executor_->copy(labels.data(), before.view().typed<Label>(), labels.size());
    const auto found = reduce(*executor_, labels.size(),
                              AssignNearest{rows(), centers.data(), k, labels.data(), firstRow()});
    state_.sizes = countCodes(*executor_, state_.labels, 0, k);
    const auto empty = std::ranges::find(state_.sizes, 0);
    if (empty == state_.sizes.end()) return found.moved;
    state_.centers[empty - state_.sizes.begin()] = valuesOf({found.farthest.place});
  }
}

Lloyd::Change Float64Lloyd::iterate() {
  const std::vector<std::vector<double>> before = state_.centers;
  const Index movedRows = relabel();
  const double inertia = moveToMeans(*executor_, *columns_, *points_, state_, Precision::ofEveryValue);
  state_.history.push_back({inertia, movedRows});

  double squaredShift = 0;
  double variance = 0;
  for (std::size_t column = 0; const Axis& axis : points_->axes) {
    for (std::size_t cluster = 0; cluster < before.size(); ++cluster)
      squaredShift += std::pow((state_.centers[cluster][column] - before[cluster][column]) / axis.divisor, 2);
    variance += std::pow(axis.typicalDeviation() / axis.divisor, 2);
    ++column;
  }
  // The variance of all rows says nothing of the detail here, so that within the clusters bounds it.
  variance = std::min(variance, inertia / static_cast<double>(points_->complete));
  return {movedRows, squaredShift / (variance / static_cast<double>(columns_->size()))};
}

}  // namespace warplens::clustering
