#pragma once

#include "compute/filter/block_view.hpp"

namespace warplens::filtering {

/// What a volume is like around one voxel.
struct Probe {
  Shape voxel{};
  /// The mean of the 27 voxels there that are finite.
  double value = 0;
  /// The range of six such means around it, which is wide at an edge.
  double spread = 0;
};

/// Leaves out the probes of other ranks.
struct TakeProbes {
  static constexpr Index reach = 3;

  BlockView block;
  Shape shape;
  Probe* probes;

  WARPLENS_HD void operator()(Index i) const {
    const Shape voxel = scatteredVoxel(i, shape);
    if (!block.own.contains(voxel)) return;
    double least = infinity;
    double most = -infinity;
    for (int face = 0; face < 6; ++face) {
      Shape beside = voxel;
      beside[face / 2] += face % 2 == 0 ? -2 : 2;
      const double mean = meanAround(beside);
      least = std::min(least, mean);
      most = std::max(most, mean);
    }
    probes[i] = {voxel, meanAround(voxel), most - least};
  }

  [[nodiscard]] WARPLENS_HD double meanAround(const Shape& voxel) const {
    const ArrayView& values = block.values;
    return values.rescale(visitScalar(values.type, [&](auto zero) {
      double sum = 0;
      double count = 0;
      for (int k = 0; k < 27; ++k) {
        const Shape other{voxel[0] + k % 3 - 1, voxel[1] + k / 3 % 3 - 1, voxel[2] + k / 9 - 1};
        const auto stored = static_cast<double>(values.typed<decltype(zero)>()[block.placeNear(other)]);
        sum += std::isfinite(stored) ? stored : 0;
        count += std::isfinite(stored) ? 1 : 0;
      }
      return sum / count;
    }));
  }
};

/// A coarse grid over a volume, with two nodes or more along each axis, and one at each corner.
struct NodeGrid {
  Shape shape{};
  /// Cells for each voxel.
  Vector3 scale{};

  [[nodiscard]] WARPLENS_HD Vector3 pointOf(const Shape& voxel) const {
    const Vector3 at = toVector(voxel);
    return {at[0] * scale[0], at[1] * scale[1], at[2] * scale[2]};
  }

  [[nodiscard]] WARPLENS_HD double interpolate(const double* atNodes, const Shape& voxel) const {
    Vector3 part = pointOf(voxel);
    Index corner = 0;
    for (int axis = 2; axis >= 0; --axis) {
      const Index cell = std::min(static_cast<Index>(part[axis]), shape[axis] - 2);
      part[axis] -= static_cast<double>(cell);
      corner = corner * shape[axis] + cell;
    }
    const auto mix = [](double from, double to, double share) { return from + share * (to - from); };
    const auto inRow = [&](Index node) { return mix(atNodes[node], atNodes[node + 1], part[0]); };
    const auto inPlane = [&](Index node) { return mix(inRow(node), inRow(node + shape[0]), part[1]); };
    return mix(inPlane(corner), inPlane(corner + shape[0] * shape[1]), part[2]);
  }
};

/// Scales each voxel's height above the dark level, so that the sample has its usual level everywhere.
struct EvenOut {
  ArrayView values;
  /// It has the voxels that the values are of.
  Box box;
  NodeGrid grid;
  const double* levels;
  double dark;
  double usual;
  ArrayWriter out;

  WARPLENS_HD void operator()(Index i) const {
    const double level = grid.interpolate(levels, box.at(i));
    const auto stored = values.stored<double>(i);
    const double change = (values.rescale(stored) - dark) * ((usual - level) / (level - dark));
    setNearest(out, i, std::isfinite(change) ? stored + change / values.rescale.slope : stored);
  }
};

}  // namespace warplens::filtering
