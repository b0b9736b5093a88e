#include "compute/kmeans/seeding.hpp"

#include "compute/backend/loops.hpp"
#include "compute/kmeans/farthest.hpp"
#include "compute/kmeans/seeding_rules.hpp"
#include "compute/rows/across.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/shards/merge_each.hpp"

namespace warplens::clustering {
namespace {

constexpr std::string_view seedingStage = "Choosing the first centres";

/// Gives every rank the `size` coordinates that the rule copies, whichever rank holds their rows.
void copyToAllRanks(const Executor& executor, Index size, const CopyRows& rule) {
  forEach(executor, size, rule);
  if (executor.shards().isAlone()) return;
  executor.copy(rule.to, fillFromHolders(executor.shards(), executor.download(rule.to, size)).data(), size);
}

/// The centres chosen so far, on the device of every rank.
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
    copyToAllRanks(*executor_, rows.size() * columns_,
                   CopyRows{points, rows.data(), columns_, 1, center(count_)});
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
void addFarthestRows(const Executor& executor, const Points& points, Seeds& seeds) {
  const Range own = points.partition.own();
  const auto nearest = executor.allocate<float>(own.size());
  const auto approach = [&](const float* center) {
    return findFarthest(executor, points, ApproachCenter{points.view, center, nearest.data()});
  };
  Farthest farthest = approach(nullptr);
  for (int index = 0; index < seeds.count(); ++index) farthest = approach(seeds.center(index));

  while (seeds.count() < seeds.wanted()) {
    if (farthest.distance <= 0) return;
    executor.report(seedingStage, seeds.count(), seeds.wanted());
    const Index row = own.contains(farthest.row) ? farthest.row - own.begin : rowElsewhere;
    seeds.add(points.view, executor.upload(std::vector{row}));
    farthest = approach(seeds.center(seeds.count() - 1));
  }
}

/// It is this rank's share of the rows that k-means++ draws from.
struct Sample {
  /// It shares out level 1 of the WeightTree, so that no sum there has rows of two ranks.
  Partition nodes;
  Buffer<float> coordinates;
  PointsView view;
};

/// Enough rows for every cluster to be well represented, and all of them while that is cheap.
Index sampleSize(int k) {
  return std::max({Index{1} << 16, Index{32} * k, (Index{1} << 21) / k});
}

Sample drawSample(const Executor& executor, const Points& points, Index mostRows, Random random) {
  const Index total = points.partition.total();
  const Index size = std::min(mostRows, total);
  const Partition nodes = executor.shards().evenly(divideUp(size, WeightTree::fanOut));
  const Range own = nodes.own().times(WeightTree::fanOut).within({0, size});
  const auto rows = executor.allocate<Index>(own.size());
  forEach(executor, rows.size(), SampleRows{random, total, size == total, own.begin, rows.data()});

  const PointsView& all = points.view;
  Table table;
  for (int column = 0; column < all.columns; ++column)
    table.columns.push_back({.values = Array(points.coordinates.part(column * all.stride, all.rows))});
  const Table drawn = gatherAcross(executor, table, rows);

  const Index stride = PointsView::strideFor(rows.size());
  const auto coordinates = executor.allocate<float>(stride * all.columns);
  for (int column = 0; column < all.columns; ++column) {
    const Buffer<std::byte>& bytes = drawn.columns[column].values.bytes();
    executor.queueCopy(coordinates.data() + column * stride, bytes.data(), bytes.size());
  }
  return {nodes, coordinates, {coordinates.data(), rows.size(), stride, all.columns}};
}

/// It owns the memory of a WeightTree.
class Weights {
 public:
  Weights(const Executor& executor, const Sample& sample)
      : executor_(&executor),
        distances_(executor.allocate<PerTrial<float>>(sample.view.rows)),
        ownSums_(executor.allocate<PerTrial<double>>(sample.nodes.own().size())),
        tree_{.top = 1,
              .sizes = {sample.view.rows, sample.nodes.total()},
              .distances = distances_.data(),
              .firstNode = sample.nodes.own().begin} {
    while (tree_.sizes[tree_.top] > 1) {
      const Index size = divideUp(tree_.sizes[tree_.top], WeightTree::fanOut);
      tree_.sizes[++tree_.top] = size;
      tree_.sums[tree_.top] = upperSums_.emplace_back(executor.allocate<PerTrial<double>>(size)).data();
    }
  }

  [[nodiscard]] const WeightTree& tree() const { return tree_; }

  /// Brings the sums up to date with the distances of all ranks.
  void sum() {
    sumLevel(1, ownSums_);
    const std::vector<Range> toEveryRank(executor_->shards().count(), {0, ownSums_.size()});
    lowestSums_ = exchangeRanges(*executor_, ownSums_, toEveryRank);
    tree_.sums[1] = lowestSums_.data();
    for (int level = 2; level <= tree_.top; ++level) sumLevel(level, upperSums_[level - 2]);
  }

 private:
  using Sums = Buffer<PerTrial<double>>;

  void sumLevel(int level, const Sums& sums) const {
    forEach(*executor_, sums.size() * trialCount, SumWeights{tree_, level, sums.data()}, WeightTree::fanOut);
  }

  const Executor* executor_;
  Buffer<PerTrial<float>> distances_;
  Sums ownSums_;
  Sums lowestSums_;
  std::vector<Sums> upperSums_;
  WeightTree tree_;
};

/// Greedy k-means++: draws a few rows in proportion to their squared distance from the centres so far, and
/// keeps the one that helps most. Stops early if no row is left at any distance.
void addLikelyRows(const Executor& executor, const Sample& sample, Random random, Seeds& seeds) {
  const PointsView& points = sample.view;
  Weights weights(executor, sample);
  const auto winner = executor.allocate<int>(1);
  const auto candidates = executor.allocate<Index>(trialCount);
  const auto coordinates = executor.allocate<PerTrial<float>>(points.columns);
  const auto chosen = executor.allocate<Index>(seeds.wanted());

  for (int round = 0; round <= seeds.wanted(); ++round) {
    executor.report(seedingStage, round, seeds.wanted());
    forEach(executor, points.rows,
            TryCandidates{points, round > 0 ? coordinates.data() : nullptr, winner.data(),
                          weights.tree().distances},
            points.columns);
    weights.sum();
    forEach(executor, trialCount,
            DrawCandidates{weights.tree(), random, round, winner.data(), candidates.data(), chosen.data()});
    copyToAllRanks(executor, Index{trialCount} * points.columns,
                   CopyRows{points, candidates.data(), 1, trialCount, coordinates.as<float>().data()});
  }
  const std::vector<Index> rows = executor.download(chosen);
  seeds.add(points, chosen.first(std::ranges::find(rows, noRow) - rows.begin()));
}

}  // namespace

std::vector<float> chooseStart(const Executor& executor, const Points& points,
                               const KMeansParameters& parameters, int restart) {
  Seeds seeds(executor, parameters.k, points.view.columns);
  if (parameters.start == KMeansStart::plusPlus) {
    const Random forDraws{parameters.seed, 2 * static_cast<std::uint64_t>(restart)};
    const Random forSample{parameters.seed, forDraws.sequence + 1};
    addLikelyRows(executor, drawSample(executor, points, sampleSize(parameters.k), forSample), forDraws,
                  seeds);
  }
  // Also after k-means++ falls short: the sample may have missed rare rows that the whole table has.
  if (seeds.count() < seeds.wanted()) addFarthestRows(executor, points, seeds);
  return seeds.count() < seeds.wanted() ? std::vector<float>() : seeds.download();
}

}  // namespace warplens::clustering
