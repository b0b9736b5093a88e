#include "compute/kmeans/lloyd.hpp"

#include <utility>

#include "compute/backend/loops.hpp"
#include "compute/backend/quirks.hpp"
#include "compute/backend/streaming.hpp"
#include "compute/kmeans/farthest.hpp"
#include "compute/kmeans/step.hpp"

namespace warplens::clustering {
namespace {

/// The sums are exact, so chunks give what one pass does.
void relabelRows(const Executor& executor, const Step& step) {
  const auto relabel = executor.onGpu() ? cuda::relabel : cpu::relabel;
  const PointsView& points = step.points;
  // Under a watchdog, a row counts as a byte for each 1,024 multiply-adds, so a chunk has at most 2^36.
  const Index workPerRow =
      executor.onGpu() && cuda::quirks().hasWatchdog ? Index{step.centers.k} * points.columns : 0;
  if (!executor.isSpilled(points.data) && workPerRow * points.rows <= Index{1} << 36) {
    relabel(executor, step);
    return;
  }
  const Index bytesPerRow = std::max(points.columns * Index{sizeof(float)}, workPerRow / 1024);
  streamRows(executor, points.stride, bytesPerRow, [&](Chunk& chunk) -> ChunkWork {
    Step part = step;
    part.points = {chunk.bringColumns(points.data, points.stride, points.columns),
                   std::clamp<Index>(points.rows - chunk.first(), 0, chunk.rows()), chunk.rows(),
                   points.columns};
    part.labels += chunk.first();
    return [relabel, &chunk, part] { relabel(chunk.executor(), part); };
  });
}

}  // namespace

Lloyd::Lloyd(const Executor& executor, const Points& points, const std::vector<float>& start)
    : executor_(&executor), points_(&points) {
  const int columns = points.view.columns;
  CentersView centers{.k = static_cast<int>(std::ssize(start) / columns), .columns = columns};
  std::vector<float> tiled(centers.size(), floatInfinity);
  centers.data = tiled.data();
  for (Label cluster = 0; cluster < centers.k; ++cluster) {
    for (int column = 0; column < columns; ++column)
      centers.at(cluster, column) = start[Index{cluster} * columns + column];
  }
  centers_ = executor.upload(tiled);
  nextCenters_ = executor.upload(tiled);
  centers.data = centers_.data();

  std::vector<double> means(columns);
  std::ranges::transform(points.axes, means.begin(), &Axis::meanCoordinate);
  meansOfAll_ = executor.upload(means);
  labels_ = executor.allocate<Label>(points.view.stride);
  step_ = {.points = points.view,
           .centers = centers,
           .labels = labels_.data(),
           .unitsPerCoordinate = std::ldexp(1.0F, summandBits(points.complete))};
  sums_ = executor.filled<Index>(step_.slots());
  step_.sums = sums_.data();
}

Lloyd::Change Lloyd::iterate() {
  changeSums([&] { relabelRows(*executor_, step_); });
  step_.first = false;
  FindMeans::Value found = findMeans();
  if (found.emptyClusters > 0) {
    refillEmptyClusters();
    found = findMeans();
  }
  std::swap(centers_, nextCenters_);
  step_.centers.data = centers_.data();

  // The inertia is the total sum of squares less that between the clusters, which needs no pass over the
  // rows.
  const double total = points_->meanVariance * step_.points.columns * static_cast<double>(points_->complete);
  const Index movedRows = found.moves - std::exchange(moves_, found.moves);
  history_.push_back(
      {std::max(total - found.between.total(), 0.0) / points_->unit / points_->unit, movedRows});
  return {movedRows, found.squaredShift.total() / points_->meanVariance};
}

void Lloyd::changeSums(const std::function<void()>& change) {
  // Only the first rank carries the sums so far, or they would be added once for each rank.
  if (!executor_->shards().isFirst()) {
    sums_ = executor_->filled<Index>(step_.slots());
    step_.sums = sums_.data();
  }
  change();
  sumOverShards(*executor_, sums_);
}

FindMeans::Value Lloyd::findMeans() const {
  const CentersView next{nextCenters_.data(), step_.centers.k, step_.centers.columns};
  return reduce(executor_->alone(), Index{next.k} * next.columns, FindMeans{step_, meansOfAll_.data(), next});
}

// No cluster is emptied on the way, since a straggler never leaves one so.
void Lloyd::refillEmptyClusters() {
  const std::vector<Index> sums = executor_->download(sums_);
  const Range own = points_->partition.own();
  for (Label cluster = 0; cluster < step_.centers.k; ++cluster) {
    if (sums[step_.sizeSlot(cluster)] > 0) continue;
    const Index straggler = findFarthest(*executor_, *points_, FindStraggler{step_}).row;
    changeSums([&] {
      if (own.contains(straggler)) forEach(*executor_, 1, MoveRow{step_, straggler - own.begin, cluster});
    });
  }
}

Clustering Lloyd::snapshot() const {
  const std::vector<Index> sums = executor_->download(sums_);
  std::vector<float> tiled = executor_->download(centers_);
  const CentersView centers{tiled.data(), step_.centers.k, step_.centers.columns};
  Clustering result{.history = history_};
  for (const Axis& axis : points_->axes) {
    result.whole.push_back(axis.spread);
    result.scales.push_back(axis.divisor);
  }
  for (Label cluster = 0; cluster < step_.centers.k; ++cluster) {
    result.sizes.push_back(sums[step_.sizeSlot(cluster)]);
    std::vector<double>& center = result.centers.emplace_back();
    for (int column = 0; const Axis& axis : points_->axes) {
      center.push_back(centers.at(cluster, column++) / axis.scale + axis.offset);
    }
  }

  const Index rows = step_.points.rows;
  const auto labels = executor_->allocate<Label>(rows);
  executor_->copy(labels.data(), labels_.data(), rows);
  Buffer<std::uint8_t> validBits;
  if (points_->missing() > 0) {
    validBits = executor_->allocate<std::uint8_t>(divideUp(rows, 8));
    forEach(*executor_, validBits.size(), MarkLabeled{labels.data(), rows, validBits.data()});
  }
  result.labels = Array(labels, validBits);
  executor_->finish();  // Snapshots are made for other threads.
  return result;
}

}  // namespace warplens::clustering
