// Non-local means: a voxel becomes the mean of those near it, each weighted by how alike their patches are.
#pragma once

#include "compute/filter/block_view.hpp"

namespace warplens::filtering {

/// For scattered patches, the mean gap between a stored number and that two voxels along x, since neighbours
/// in a scan share their noise. It is NaN for a patch that is partly flat or missing, or slopes one way.
/// It leaves out the patches of other ranks.
struct SampleRoughness {
  BlockView block;
  Shape shape;
  Shape radii;
  double* roughness;
  double* levels;

  WARPLENS_HD void operator()(Index i) const {
    const Shape middle = scatteredVoxel(i, shape);
    if (!block.own.contains(middle)) return;
    const Box patch{{middle[0] - radii[0], middle[1] - radii[1], middle[2] - radii[2]},
                    {2 * radii[0] + 1, 2 * radii[1] + 1, 2 * radii[2] + 1}};
    double sum = 0;
    double rise = 0;
    double present = 0;
    Index uneven = 0;
    for (Index k = 0; k < voxelCount(patch.shape); ++k) {
      const auto [x, y, z] = patch.at(k);
      const double own = block.storedNear({x - 1, y, z});
      const double gap = block.storedNear({x + 1, y, z}) - own;
      if (!std::isfinite(gap)) continue;
      sum += std::abs(gap);
      rise += gap;
      ++present;
      uneven += gap != 0 ? 1 : 0;
      levels[i] = own;
    }
    const bool isNoisy = 4 * uneven > 3 * voxelCount(patch.shape) && 2 * std::abs(rise) < sum;
    roughness[i] = isNoisy ? sum / present : notANumber;
  }
};

/// Some slices with a margin all round, so that no loop need mind a face. They are floats in units of the
/// noise, and NaN where a voxel is not finite.
struct Slab {
  Box box;
  float* scores;
};

/// The slab's places count from the first of the rank's own voxels.
struct FillSlab {
  BlockView block;
  double level;
  double noise;
  Slab slab;

  WARPLENS_HD void operator()(Index i) const {
    // Sums of its square still fit a float.
    constexpr double far = 1e15;
    const auto [x, y, z] = slab.box.at(i);
    const Shape& first = block.own.first;
    const double stored = block.storedNear({first[0] + x, first[1] + y, first[2] + z});
    slab.scores[i] = static_cast<float>(
        std::isfinite(stored) ? std::clamp((stored - level) / noise, -far, +far) : notANumber);
  }
};

/// A patch is a cube, or a square if `Axes` is 2. A call takes `Lanes` voxels of a row, whose patches share
/// their columns. That changes no sum, so the GPU takes one voxel and the CPU enough for its vectors.
template <int Axes, int Lanes>
struct NonLocalMeans {
  static constexpr int radius = Axes == 3 ? 1 : 2;
  static constexpr int side = 2 * radius + 1;
  static constexpr int rows = Axes == 3 ? side * side : side;
  static constexpr int columns = Lanes + side - 1;
  /// The mean square of the gap between two voxels that differ only by noise.
  static constexpr float squareOfNoise = 2;

  /// They are the rank's own voxels, and so are those of `out`.
  ArrayView values;
  Shape shape;
  Slab slab;
  Index firstRow;
  /// To the other voxels, in the slab.
  const Index* offsets;
  int offsetCount;
  double noise;
  /// The inverse of the excess in a mean square at which the weight reaches 0.
  float falloff;
  ArrayWriter out;

  WARPLENS_HD void operator()(Index call) const {
    const Index strips = divideUp(shape[0], Lanes);
    const Index row = firstRow + call / strips;
    const Index x = call % strips * Lanes;
    const float* own = slab.scores + slab.box.placeOf({x, row % shape[1], row / shape[1]});
    float weights[Lanes] = {};
    float sums[Lanes] = {};
    for (int i = 0; i < offsetCount; ++i) addWeighted(own, own + offsets[i], weights, sums);
    for (int lane = 0; lane < Lanes && x + lane < shape[0]; ++lane) {
      const Index voxel = row * shape[0] + x + lane;
      setNearest(out, voxel, values.stored<double>(voxel) + noise * (sums[lane] / (1 + weights[lane])));
    }
  }

  WARPLENS_HD void addWeighted(const float* own, const float* other, float* weights, float* sums) const {
    float squares[columns] = {};
    WARPLENS_UNROLL
    for (int row = 0; row < rows; ++row) {
      const Index slice = Axes == 3 ? row / side - radius : 0;
      const Index start = (slice * slab.box.shape[1] + row % side - radius) * slab.box.shape[0] - radius;
      for (int column = 0; column < columns; ++column) {
        const float gap = other[start + column] - own[start + column];
        squares[column] += std::isnan(gap) ? float{squareOfNoise} : gap * gap;
      }
    }
    for (int lane = 0; lane < Lanes; ++lane) {
      float distance = 0;
      for (int column = 0; column < side; ++column) distance += squares[lane + column];
      const float excess = distance * (1.0F / (rows * side)) - squareOfNoise;
      // Its fourth power is near an exponential, and unlike one is the same on every device.
      const float likeness = std::min(std::max(1 - excess * falloff, 0.0F), 1.0F);
      const float weight = (likeness * likeness) * (likeness * likeness);
      const float gap = other[lane] - own[lane];
      weights[lane] += std::isnan(gap) ? 0 : weight;
      sums[lane] += std::isnan(gap) ? 0 : weight * gap;
    }
  }
};

}  // namespace warplens::filtering
