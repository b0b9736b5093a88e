#include "compute/filter/local_planes.hpp"

namespace warplens::filtering {

void LocalPlanes::Sums::add(const Sums& other, double factor) {
  weight += factor * other.weight;
  for (int j = 0; j < 4; ++j) {
    terms[j] += factor * other.terms[j];
    for (int i = 0; i < 3; ++i) products[i][j] += factor * other.products[i][j];
  }
}

double LocalPlanes::Sums::valueAt(const Vector3& point, double farthest) const {
  // It keeps a slope small where the data cannot tell it.
  constexpr double ridge = 0.1;
  std::array<double, 4> means = terms;
  for (double& mean : means) mean /= weight;
  auto equations = products;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 4; ++j) equations[i][j] = products[i][j] / weight - means[i] * means[j];
    equations[i][i] += ridge;
  }
  for (int pivot = 0; pivot < 3; ++pivot) {
    for (const int i : {(pivot + 1) % 3, (pivot + 2) % 3}) {
      const double factor = equations[i][pivot] / equations[pivot][pivot];
      for (int j = 0; j < 4; ++j) equations[i][j] -= factor * equations[pivot][j];
    }
  }
  double rise = 0;
  double square = 0;
  for (int i = 0; i < 3; ++i) {
    rise += equations[i][3] / equations[i][i] * (point[i] - means[i]);
    square += (point[i] - means[i]) * (point[i] - means[i]);
  }
  return means[3] + rise * farthest / std::max(farthest, std::sqrt(square));
}

void LocalPlanes::add(const Shape& voxel, double value, double weight) {
  const auto [x, y, z] = grid_.pointOf(voxel);
  Sums own{1, {x, y, z, value}};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 4; ++j) own.products[i][j] = own.terms[i] * own.terms[j];
  }
  sums_[nearestPlace({std::lround(x), std::lround(y), std::lround(z)}, grid_.shape)].add(own, weight);
}

/// By a recursive filter. Its tail never ends, so the nearest data fills any gap.
void LocalPlanes::spreadAlong(int axis, double decay) {
  const Index stride = Shape{1, grid_.shape[0], grid_.shape[0] * grid_.shape[1]}.at(axis);
  const Index span = stride * grid_.shape.at(axis);
  for (Index first = 0; first < std::ssize(sums_); first += span) {
    for (Index i = first + stride; i < first + span; ++i) sums_[i].add(sums_[i - stride], decay);
    // This stands for the tail that has run past the end.
    for (Index i = first + span - stride; i < first + span; ++i)
      sums_[i].add(sums_[i], decay * decay / (1 - decay * decay));
    for (Index i = first + span - stride - 1; i >= first; --i) sums_[i].add(sums_[i + stride], decay);
  }
}

std::vector<double> LocalPlanes::fit(double decay) && {
  for (int axis = 0; axis < 3; ++axis) spreadAlong(axis, decay);
  // A slope is followed about as far as the weights reach.
  const double farthest = 2 * std::sqrt(decay) / (1 - decay);
  std::vector<double> values(sums_.size());
  for (Index node = 0; node < std::ssize(values); ++node)
    values[node] = sums_[node].valueAt(toVector(voxelAt(node, grid_.shape)), farthest);
  return values;
}

}  // namespace warplens::filtering
