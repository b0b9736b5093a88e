#include "compute/umap/start.hpp"

#include <numeric>

#include "compute/neighbors/sample.hpp"

namespace warplens::umap {
namespace {

using neighbors::Coordinates;

double dot(const Coordinates& a, const Coordinates& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double lengthOf(const Coordinates& vector) {
  return std::sqrt(dot(vector, vector));
}

void addScaled(Coordinates& sum, const Coordinates& term, double factor) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
}

void scale(Coordinates& vector, double factor) {
  for (double& value : vector) value *= factor;
}

/// Power iteration finds it in time that is linear in the columns, where a full PCA takes their cube. It is
/// all zeros if the points have no spread left.
Coordinates widestDirection(const Executor& executor, const std::vector<Coordinates>& points) {
  Coordinates direction = std::ranges::max(points, {}, lengthOf);
  for (int step = 0; step < 40; ++step) {
    executor.checkStop();
    Coordinates next(direction.size());
    for (const Coordinates& point : points) addScaled(next, point, dot(point, direction));
    const double length = lengthOf(next);
    scale(next, length > 1e-9 ? 1 / length : 0);
    direction = std::move(next);
  }
  return direction;
}

}  // namespace

Buffer<Place> startingPlaces(const Executor& executor, const neighbors::TreeView& tree) {
  std::vector<Coordinates> sample = neighbors::samplePoints(executor, tree);
  const Coordinates center = neighbors::medianOf(sample);
  std::vector<double> lengths;
  for (Coordinates& point : sample) {
    addScaled(point, center, -1);
    lengths.push_back(lengthOf(point));
  }
  std::ranges::sort(lengths);
  const double limit = std::max(3 * lengths[lengths.size() * 3 / 4], 1e-150);
  Coordinates mean(center.size());
  for (Coordinates& point : sample) {
    scale(point, 1 / std::max(limit, lengthOf(point)));
    addScaled(mean, point, 1 / static_cast<double>(sample.size()));
  }
  for (Coordinates& point : sample) addScaled(point, mean, -1);

  std::vector<Packet<double, 2>> weights(center.size());
  for (const int axis : {0, 1}) {
    const Coordinates direction = widestDirection(executor, sample);
    Interval span{0, 0};
    for (Coordinates& point : sample) {
      const double along = dot(point, direction);
      span = {std::min(span.low, along), std::max(span.high, along)};
      addScaled(point, direction, -along);
    }
    for (std::size_t column = 0; column < center.size() && span.width() > 0; ++column)
      weights[column][axis] = direction[column] * 10 / span.width() / limit;
  }

  const auto deviceCenter = executor.upload(center);
  const auto deviceWeights = executor.upload(weights);
  const auto places = executor.allocate<Place>(tree.count);
  forEach(executor, tree.count,
          ProjectPoint{tree, deviceCenter.data(), deviceWeights.data(), limit, places.data()}, tree.pairs);
  return places;
}

}  // namespace warplens::umap
