#include "compute/kmeans/seeding.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/kmeans/seeding_rules.hpp"

namespace warplens::clustering {
namespace {

constexpr std::string_view seedingStage = "Choosing the first centres";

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

  void add(const PointsView& points, const Buffer<Index>& rows) {
    forEach(*executor_, rows.size() * columns_, CopyRows{points, rows.data(), columns_, 1, center(count_)});
    count_ += static_cast<int>(rows.size());
  }

 private:
  const Executor* executor_;
  int k_;
  int columns_;
  int count_ = 0;
  Buffer<float> coordinates_;
};

/// Fills up `seeds` with the row farthest from those before, while any is left at a distance.
void addFarthestRows(const Executor& executor, const PointsView& points, Seeds& seeds) {
  const auto nearest = executor.allocate<float>(points.rows);
  const auto approach = [&](const float* center) {
    return reduce(executor, points.rows, ApproachCenter{points, center, nearest.data()});
  };
  Farthest farthest = approach(nullptr);
  for (int index = 0; index < seeds.count(); ++index) farthest = approach(seeds.center(index));

  while (seeds.count() < seeds.wanted()) {
    if (farthest.distance <= 0) return;
    executor.report(seedingStage, seeds.count(), seeds.wanted());
    seeds.add(points, executor.upload(std::vector{farthest.row}));
    farthest = approach(seeds.center(seeds.count() - 1));
  }
}

/// Greedy k-means++: draws a few rows in proportion to their squared distance from the centres so far, and
/// keeps the one that helps most. Stops early if no row is left at any distance.
void addLikelyRows(const Executor& executor, const PointsView& points, Random random, Seeds& seeds) {
  const auto distances = executor.allocate<PerTrial<float>>(points.rows);
  WeightTree tree{.sizes = {points.rows}, .distances = distances.data()};
  std::vector<Buffer<PerTrial<double>>> levels;
  while (tree.top == 0 || tree.sizes[tree.top] > 1) {
    levels.push_back(executor.allocate<PerTrial<double>>(divideUp(tree.sizes[tree.top], WeightTree::fanOut)));
    tree.sizes[++tree.top] = levels.back().size();
    tree.sums[tree.top] = levels.back().data();
  }
  const auto winner = executor.allocate<int>(1);
  const auto candidates = executor.allocate<Index>(trialCount);
  const auto coordinates = executor.allocate<PerTrial<float>>(points.columns);
  const auto chosen = executor.allocate<Index>(seeds.wanted());

  for (int round = 0; round <= seeds.wanted(); ++round) {
    executor.report(seedingStage, round, seeds.wanted());
    forEach(executor, points.rows,
            TryCandidates{points, round > 0 ? coordinates.data() : nullptr, winner.data(), distances.data()},
            points.columns);
    for (int level = 1; level <= tree.top; ++level)
      forEach(executor, tree.sizes[level] * trialCount, SumWeights{tree, level}, WeightTree::fanOut);
    forEach(executor, trialCount,
            DrawCandidates{tree, random, round, winner.data(), candidates.data(), chosen.data()});
    forEach(executor, Index{trialCount} * points.columns,
            CopyRows{points, candidates.data(), 1, trialCount, coordinates.as<float>().data()});
  }
  const std::vector<Index> rows = executor.download(chosen);
  seeds.add(points, chosen.first(std::ranges::find(rows, noRow) - rows.begin()));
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
      const Index stride = PointsView::strideFor(rows);
      const auto coordinates = executor.allocate<float>(stride * points.columns);
      const PointsView sample{coordinates.data(), rows, stride, points.columns};
      forEach(executor, rows, SampleRows{points, forSample, sample});
      addLikelyRows(executor, sample, forDraws, seeds);
    } else {
      addLikelyRows(executor, points, forDraws, seeds);
    }
  }
  // Also after k-means++ falls short: the sample may have missed rare rows that the whole table has.
  if (seeds.count() < seeds.wanted()) addFarthestRows(executor, points, seeds);
  return seeds.count() < seeds.wanted() ? std::vector<float>() : seeds.download();
}

}  // namespace warplens::clustering
