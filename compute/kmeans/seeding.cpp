#include "compute/kmeans/seeding.hpp"

#include <format>
#include <numeric>

#include "compute/backend/loops.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"

namespace warplens::clustering {
namespace {

/// The centres chosen so far, on the device.
class Seeds {
 public:
  Seeds(const Executor& executor, int k, int columns)
      : executor_(&executor),
        k_(k),
        columns_(columns),
        coordinates_(executor.allocate<float>(Index{k} * columns)) {}

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int wanted() const { return k_; }
  [[nodiscard]] float* center(int index) const { return coordinates_.data() + Index{index} * columns_; }
  [[nodiscard]] std::vector<float> download() const { return executor_->download(coordinates_); }

  const float* add(const PointsView& points, Index row) {
    executor_->report("Choosing the first centres", count_, k_);
    forEach(*executor_, columns_, CopyRow{points, row, center(count_)});
    return center(count_++);
  }

 private:
  const Executor* executor_;
  int k_;
  int columns_;
  int count_ = 0;
  Buffer<float> coordinates_;
};

/// Fills up `seeds` with the row farthest from those before.
void addFarthestRows(const Executor& executor, const PointsView& points, Seeds& seeds) {
  const auto nearest = executor.allocate<float>(points.rows);
  const auto approach = [&](const float* center) {
    return reduce(executor, points.rows, ApproachCenter{points, center, nearest.data()});
  };
  Farthest farthest = approach(nullptr);
  for (int index = 0; index < seeds.count(); ++index) farthest = approach(seeds.center(index));

  while (seeds.count() < seeds.wanted()) {
    if (farthest.distance <= 0) {
      throw ParameterError(
          "k", std::format(
                   "k is {}, but the chosen columns have only {}. Values count as equal if they differ by "
                   "under about a ten-millionth of their distance from the mean, so look for an extreme one",
                   seeds.wanted(), formatCount(seeds.count(), "distinct row")));
    }
    farthest = approach(seeds.add(points, farthest.row));
  }
}

/// Greedy k-means++: draws a few rows in proportion to their squared distance from the centres so far, and
/// keeps the one that helps most. Stops early if no row is left at any distance.
void addLikelyRows(const Executor& executor, const PointsView& points, Random random, Seeds& seeds) {
  const auto nearest = executor.allocate<float>(points.rows);
  const int trials = std::min(2 + static_cast<int>(std::log(seeds.wanted())), ScoreCandidates::maxCandidates);
  std::vector<double> cumulative(points.rows);
  std::uint64_t draws = 0;

  for (const float* newest = nullptr; seeds.count() < seeds.wanted();) {
    reduce(executor, points.rows, ApproachCenter{points, newest, nearest.data()});
    const std::vector<float> weights = executor.download(nearest);
    std::inclusive_scan(weights.begin(), weights.end(), cumulative.begin(), std::plus{}, 0.0);
    const double total = cumulative.back();
    if (total == 0) return;

    ScoreCandidates scoring{.points = points,
                            .nearest = nearest.data(),
                            .unitsPerDistance = 0x1p60 / total,
                            .count = newest == nullptr ? 1 : trials};
    for (Index& candidate : std::span(scoring.candidates, scoring.count)) {
      const double target = std::min(random[draws++].fineUniform() * total, std::nextafter(total, 0.0));
      candidate = std::ranges::upper_bound(cumulative, target) - cumulative.begin();
    }
    const std::vector<Index> scores = tally(executor, points.rows, scoring.count, scoring);
    newest = seeds.add(points, scoring.candidates[std::ranges::min_element(scores) - scores.begin()]);
  }
}

/// Enough rows for every cluster to be well represented, and all of them while that is cheap.
Index sampleSize(int k) {
  return std::max({Index{1} << 16, Index{32} * k, (Index{1} << 21) / k});
}

}  // namespace

std::vector<float> chooseStart(const Executor& executor, const PointsView& points,
                               const KMeansParameters& parameters, int restart) {
  Seeds seeds(executor, parameters.k, points.columns);
  if (parameters.start == KMeansStart::plusPlus) {
    const Random forDraws{parameters.seed, 2 * static_cast<std::uint64_t>(restart)};
    const Random forSample{parameters.seed, forDraws.sequence + 1};
    if (const Index rows = sampleSize(parameters.k); rows < points.rows) {
      const auto coordinates = executor.allocate<float>(rows * points.columns);
      const PointsView sample{coordinates.data(), rows, rows, points.columns};
      forEach(executor, rows, SampleRows{points, forSample, sample});
      addLikelyRows(executor, sample, forDraws, seeds);
    } else {
      addLikelyRows(executor, points, forDraws, seeds);
    }
  }
  // Also after k-means++ falls short: the sample may have missed rare rows that the whole table has.
  if (seeds.count() < seeds.wanted()) addFarthestRows(executor, points, seeds);
  return seeds.download();
}

}  // namespace warplens::clustering
