#pragma once

#include <algorithm>

#include "compute/core/random.hpp"
#include "compute/core/volume.hpp"

namespace warplens::generating {

/// A row or a voxel draws by its position in the whole, so its value does not depend on the shards.
struct Draws {
  Random whole;
  /// It is the position of this rank's first element.
  Index first;

  WARPLENS_HD Draw operator[](Index i) const { return whole[first + i]; }
};

struct Uniform {
  Draws random;
  float* values;

  WARPLENS_HD void operator()(Index i) const { values[i] = random[i].uniform(); }
};

template <class T>
struct Below {
  Draws random;
  Index count;
  T* values;

  WARPLENS_HD void operator()(Index i) const { values[i] = static_cast<T>(random[i].below(count)); }
};

/// One coordinate of a mixture of Gaussians. All coordinates of a row share `choice`.
struct Mixture {
  Draws choice;
  Draws random;
  const float* means;
  Index count;
  float deviation;
  float* values;

  WARPLENS_HD void operator()(Index i) const {
    values[i] = means[count > 1 ? choice[i].below(count) : 0] + deviation * random[i].normal();
  }
};

struct Porous {
  Draws random;
  Shape shape;
  float* values;

  WARPLENS_HD void operator()(Index i) const {
    const Shape voxel = voxelAt(random.first + i, shape);
    const auto x = static_cast<float>(voxel[0]);
    const auto y = static_cast<float>(voxel[1]);
    const auto z = static_cast<float>(voxel[2]);
    const float waves = sinf(0.11F * x) * cosf(0.07F * y) + sinf(0.09F * y) * cosf(0.13F * z) +
                        sinf(0.05F * z) * cosf(0.08F * x);
    values[i] = 0.45F + 0.15F * waves + 0.1F * random[i].uniform();
  }
};

struct Tube {
  Vector3 from;
  Vector3 to;
  double radius;
  double brightness;
};

/// Runs over the voxels of a box around one tube, which lies within the slab.
struct DrawTube {
  Tube tube;
  Shape corner;
  Shape box;
  Shape shape;
  Index firstSlice;
  float* values;

  WARPLENS_HD void operator()(Index i) const {
    Shape voxel = voxelAt(i, box);
    double along = 0;
    double squaredLength = 0;
    double squaredOffset = 0;
    for (int axis = 0; axis < 3; ++axis) {
      voxel[axis] += corner[axis];
      const double offset = static_cast<double>(voxel[axis]) - tube.from[axis];
      const double step = tube.to[axis] - tube.from[axis];
      along += offset * step;
      squaredLength += step * step;
      squaredOffset += offset * offset;
    }
    const double share = std::min(std::max(along / squaredLength, 0.0), 1.0);
    const double distance =
        std::sqrt(std::max(0.0, squaredOffset - share * (2 * along - share * squaredLength)));
    const double coverage = std::min(tube.radius + 0.5 - distance, 1.0);

    float& value = values[voxel[0] + shape[0] * (voxel[1] + shape[1] * (voxel[2] - firstSlice))];
    value = std::max(value, static_cast<float>(coverage * tube.brightness));
  }
};

/// Clears all that lies outside a cylinder along z, through the middle of the volume.
struct CutCylinder {
  Shape shape;
  Index firstVoxel;
  float radius;
  float* values;

  WARPLENS_HD void operator()(Index i) const {
    const Shape voxel = voxelAt(firstVoxel + i, shape);
    const float x = static_cast<float>(2 * voxel[0] + 1 - shape[0]) / 2;
    const float y = static_cast<float>(2 * voxel[1] + 1 - shape[1]) / 2;
    values[i] *= std::min(std::max(radius + 0.5F - sqrtf(x * x + y * y), 0.0F), 1.0F);
  }
};

struct AddNoise {
  Draws random;
  float deviation;
  float* values;

  WARPLENS_HD void operator()(Index i) const { values[i] += deviation * random[i].normal(); }
};

}  // namespace warplens::generating
