#pragma once

#include <vector>

#include "compute/filter/flatten_rules.hpp"

namespace warplens::filtering {

/// Local linear regression at the nodes of a grid. Unlike a local mean, it follows a slope right up to where
/// the data ends.
class LocalPlanes {
 public:
  explicit LocalPlanes(const NodeGrid& grid) : grid_(grid), sums_(voxelCount(grid.shape)) {}

  void add(const Shape& voxel, double value, double weight);

  /// A value for each node, also far from the data; NaN if there is none at all. Weights fall by a factor of
  /// `decay` from one node to the next.
  [[nodiscard]] std::vector<double> fit(double decay) &&;

 private:
  /// Weighted sums of 1, x, y, z and the value, and of each of the last four times x, y and z.
  struct Sums {
    double weight = 0;
    std::array<double, 4> terms{};
    std::array<std::array<double, 4>, 3> products{};

    void add(const Sums& other, double factor);
    [[nodiscard]] double valueAt(const Vector3& point, double farthest) const;
  };

  void spreadAlong(int axis, double decay);

  NodeGrid grid_;
  std::vector<Sums> sums_;
};

}  // namespace warplens::filtering
