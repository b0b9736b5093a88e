// From an object's totals to its row of the table.
#pragma once

#include "compute/components/ellipsoid.hpp"
#include "compute/components/measure_rules.hpp"

namespace warplens::measuring {

/// In the table's order.
struct ObjectColumns {
  Index* label;
  Index* voxels;
  double* volume;
  double* diameter;
  double* mean;
  double* min;
  double* max;
  std::array<double*, 3> centroid;
  std::array<double*, 3> position;
  std::array<Index*, 3> first;
  std::array<Index*, 3> last;
  std::uint8_t* touchesBorder;
  std::int32_t* unit;
  double* deviation;
  double* sum;
  /// This and `feret` come filled.
  double* surfaceArea;
  double* sphericity;
  std::array<double*, 3> axes;
  double* azimuth;
  double* elevation;
  const double* feret;
  std::array<std::uint8_t*, 3> spans;
};

struct WriteRows {
  LabelsView labels;
  Index firstRow;
  const Extent* extents;
  const Values* ranges;
  const Distances* distances;
  const Products* products;
  Box box;
  /// What an object can span, counted from the box's corner.
  Box bounds;
  Affine affine;
  Rescale rescale;
  double voxelVolume;
  /// Of a single slice; otherwise 0.
  double pixelArea;
  ObjectColumns out;

  WARPLENS_HD void operator()(Index row) const {
    out.label[row] = labels.numberOf(firstRow + row + 1);
    out.unit[row] = 0;
    writeSize(row);
    writeValues(row);
    writePlace(row);
    writeEllipsoid(row);
  }

  WARPLENS_HD void writeSize(Index row) const {
    constexpr double pi = std::numbers::pi;
    const auto voxels = static_cast<double>(extents[row].voxels);
    const double diameter =
        pixelArea > 0 ? sqrt(4 * voxels * pixelArea / pi) : cbrt(6 * voxels * voxelVolume / pi);
    out.voxels[row] = extents[row].voxels;
    out.volume[row] = voxels * voxelVolume;
    out.diameter[row] = diameter;
    // Nothing has less area than a ball, or in a slice a disc, but the estimate for a speck would.
    const double leastArea = pi * diameter * (pixelArea > 0 ? voxelVolume / pixelArea : diameter);
    out.surfaceArea[row] = std::max(out.surfaceArea[row], leastArea);
    out.sphericity[row] = leastArea / out.surfaceArea[row];
  }

  WARPLENS_HD void writeValues(Index row) const {
    const Values& values = ranges[row];
    if (values.count == 0) {
      out.mean[row] = out.min[row] = out.max[row] = out.deviation[row] = out.sum[row] = notANumber;
      return;
    }
    out.mean[row] = rescale(values.mean(distances[row]));
    out.min[row] = std::min(rescale(values.least()), rescale(values.most()));
    out.max[row] = std::max(rescale(values.least()), rescale(values.most()));
    out.deviation[row] = std::abs(rescale.slope) * values.deviation(distances[row]);
    out.sum[row] =
        rescale.slope * values.total(distances[row]) + rescale.intercept * static_cast<double>(values.count);
  }

  WARPLENS_HD void writePlace(Index row) const {
    const Extent& extent = extents[row];
    Vector3 centroid{};
    bool touches = extent.touchesOutline != 0;
    for (int axis = 0; axis < 3; ++axis) {
      const Index first = extent.first[axis];
      const Index last = extent.last[axis];
      centroid[axis] = static_cast<double>(extent.sum[axis]) / static_cast<double>(extent.voxels);
      out.centroid[axis][row] = centroid[axis] + static_cast<double>(box.first[axis]);
      out.first[axis][row] = first + box.first[axis];
      out.last[axis][row] = last + box.first[axis];
      const bool hasFaces = box.shape[axis] > 1;
      touches = touches || (hasFaces && (first == 0 || last == box.shape[axis] - 1));
      out.spans[axis][row] = hasFaces && first <= bounds.first[axis] && last >= bounds.last(axis) ? 1 : 0;
    }
    const Vector3 position = affine(centroid);
    for (int world = 0; world < 3; ++world) out.position[world][row] = position[world];
    out.touchesBorder[row] = touches ? 1 : 0;
  }

  WARPLENS_HD void writeEllipsoid(Index row) const {
    const Extent& extent = extents[row];
    const auto& sums = products[row].sums;
    Matrix3 moments{};
    for (int axis = 0; axis < 3; ++axis) {
      const int next = (axis + 1) % 3;
      moments[axis][axis] = covariance(extent.voxels, extent.sum[axis], extent.sum[axis], sums[axis]);
      moments[axis][next] = moments[next][axis] =
          covariance(extent.voxels, extent.sum[axis], extent.sum[next], sums[3 + axis]);
    }
    const Ellipsoid ellipsoid(moments, affine.steps);
    // The variance along a full axis is a 20th of its square in an ellipsoid, and a 16th in an ellipse.
    for (int axis = 0; axis < 3; ++axis)
      out.axes[axis][row] = std::sqrt((pixelArea > 0 ? 16 : 20) * ellipsoid.variance(axis));
    out.azimuth[row] = ellipsoid.azimuth();
    out.elevation[row] = ellipsoid.elevation();
  }
};

}  // namespace warplens::measuring
