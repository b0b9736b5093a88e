#include "compute/kmeans/lloyd.hpp"

#include "compute/backend/loops.hpp"
#include "compute/kmeans/step.hpp"

namespace warplens::clustering {

Lloyd::Lloyd(const Executor& executor, const Points& points, const std::vector<float>& start)
    : executor_(&executor), points_(&points) {
  const int columns = points.view.columns;
  const auto k = static_cast<int>(std::ssize(start) / columns);
  const auto stride = static_cast<int>(divideUp(k, CentersView::tile) * CentersView::tile);
  centers_.assign(Index{stride} * columns, floatInfinity);
  deviceCenters_ = executor.allocate<float>(std::ssize(centers_));
  labels_ = executor.filled<Label>(points.view.stride, static_cast<std::uint8_t>(noLabel));
  step_ = {points.view,
           {deviceCenters_.data(), k, stride},
           labels_.data(),
           std::ldexp(1.0F, summandBits(points.complete))};
  sums_.resize(step_.slots());

  for (Label cluster = 0; cluster < k; ++cluster) {
    for (int column = 0; column < columns; ++column) {
      centers_[place(cluster, column)] = start[Index{cluster} * columns + column];
    }
  }
}

Lloyd::Change Lloyd::iterate() {
  executor_->copy(deviceCenters_.data(), centers_.data(), deviceCenters_.size());
  sums_[step_.movedSlot()] = 0;
  add(executor_->onGpu() ? cuda::relabel(*executor_, step_) : cpu::relabel(*executor_, step_));
  refillEmptyClusters();
  history_.push_back({inertia(), sums_[step_.movedSlot()]});
  return {sums_[step_.movedSlot()], moveCenters()};
}

// The total sum of squares less that between the clusters, which needs no pass over the rows.
double Lloyd::inertia() const {
  double within = points_->meanVariance * step_.points.columns * static_cast<double>(points_->complete);
  for (Label cluster = 0; cluster < step_.centers.k; ++cluster) {
    for (int column = 0; column < step_.points.columns; ++column) {
      const double offset = meanOf(cluster, column) - points_->axes[column].meanCoordinate();
      within -= static_cast<double>(sums_[step_.sizeSlot(cluster)]) * offset * offset;
    }
  }
  return std::max(within, 0.0) / points_->unit / points_->unit;
}

double Lloyd::meanOf(Label cluster, int column) const {
  return static_cast<double>(sums_[step_.slot(cluster, column)]) /
         (static_cast<double>(sums_[step_.sizeSlot(cluster)]) * step_.unitsPerCoordinate);
}

void Lloyd::add(const std::vector<Index>& changes) {
  std::ranges::transform(sums_, changes, sums_.begin(), std::plus{});
}

void Lloyd::refillEmptyClusters() {
  for (Label cluster = 0; cluster < step_.centers.k; ++cluster) {
    if (sums_[step_.sizeSlot(cluster)] > 0) continue;
    const Buffer<Index> sums = executor_->upload(sums_);
    const Farthest straggler = reduce(*executor_, step_.points.rows, FindStraggler{step_, sums.data()});
    add(tally(*executor_, 1, step_.slots(), MoveRow{step_, straggler.row, cluster}));
  }
}

double Lloyd::moveCenters() {
  double squaredShift = 0;
  for (Label cluster = 0; cluster < step_.centers.k; ++cluster) {
    for (int column = 0; column < step_.points.columns; ++column) {
      float& center = centers_[place(cluster, column)];
      const auto mean = static_cast<float>(meanOf(cluster, column));
      const double shift = double{mean} - center;
      squaredShift += shift * shift;
      center = mean;
    }
  }
  return squaredShift;
}

Clustering Lloyd::snapshot() const {
  Clustering result{.history = history_};
  for (const Axis& axis : points_->axes) {
    result.whole.push_back(axis.spread);
    result.scales.push_back(axis.divisor);
  }
  for (Label cluster = 0; cluster < step_.centers.k; ++cluster) {
    result.sizes.push_back(sums_[step_.sizeSlot(cluster)]);
    std::vector<double>& center = result.centers.emplace_back();
    for (int column = 0; const Axis& axis : points_->axes) {
      center.push_back(centers_[place(cluster, column++)] / axis.scale + axis.offset);
    }
  }

  const Index rows = step_.points.rows;
  const auto labels = executor_->allocate<Label>(rows);
  executor_->copy(labels.data(), labels_.data(), rows);
  Buffer<std::uint8_t> validBits;
  if (points_->complete < rows) {
    validBits = executor_->allocate<std::uint8_t>(divideUp(rows, 8));
    forEach(*executor_, validBits.size(), MarkLabeled{labels.data(), rows, validBits.data()});
  }
  result.labels = Array(labels, validBits);
  executor_->finish();  // Snapshots are made for other threads.
  return result;
}

}  // namespace warplens::clustering
