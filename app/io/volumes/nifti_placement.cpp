#include "app/io/volumes/nifti_placement.hpp"

#include <cstring>
#include <span>
#include <tuple>

#include "app/io/volumes/geometry.hpp"

namespace warplens::io {
namespace {

mat44 qformOf(const nifti_1_header& header) {
  const auto spacing = [&](int axis) { return static_cast<float>(usableSpacing(header.pixdim[axis + 1])); };
  return nifti_quatern_to_mat44(header.quatern_b, header.quatern_c, header.quatern_d, header.qoffset_x,
                                header.qoffset_y, header.qoffset_z, spacing(0), spacing(1), spacing(2),
                                header.pixdim[0]);
}

mat44 sformOf(const nifti_1_header& header) {
  mat44 affine{};
  std::ranges::copy(header.srow_x, std::begin(affine.m[0]));
  std::ranges::copy(header.srow_y, std::begin(affine.m[1]));
  std::ranges::copy(header.srow_z, std::begin(affine.m[2]));
  return affine;
}

void setSform(const mat44& affine, nifti_1_header& header) {
  std::ranges::copy(affine.m[0], std::begin(header.srow_x));
  std::ranges::copy(affine.m[1], std::begin(header.srow_y));
  std::ranges::copy(affine.m[2], std::begin(header.srow_z));
}

bool isSheared(const Geometry& geometry) {
  const auto cosine = [&](int a, int b) {
    return std::abs(dot(geometry.direction.at(a), geometry.direction.at(b)));
  };
  return std::max({cosine(0, 1), cosine(0, 2), cosine(1, 2)}) > 1e-4;  // Files round their directions.
}

void setNewForms(Geometry geometry, nifti_1_header& header) {
  flipWorldAxis(geometry, 0);
  flipWorldAxis(geometry, 1);
  const Affine exact = geometry.affine();
  mat44 affine{};
  for (int world = 0; world < 3; ++world) {
    affine.m[world][3] = static_cast<float>(exact.origin.at(world));
    for (int axis = 0; axis < 3; ++axis)
      affine.m[world][axis] = static_cast<float>(exact.steps.at(axis).at(world));
  }
  setSform(affine, header);
  header.sform_code = NIFTI_XFORM_SCANNER_ANAT;
  // A qform cannot shear. Given one, ITK would take it in place of the sform, and misplace the volume.
  if (isSheared(geometry)) return;
  nifti_mat44_to_quatern(affine, &header.quatern_b, &header.quatern_c, &header.quatern_d, &header.qoffset_x,
                         &header.qoffset_y, &header.qoffset_z, nullptr, nullptr, nullptr, &header.pixdim[0]);
  header.qform_code = NIFTI_XFORM_SCANNER_ANAT;
}

/// Where a point lies among the voxels of `grid`, by Cramer's rule.
Vector3 voxelOfPoint(const Geometry& grid, const Vector3& point) {
  Vector3 voxel{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Geometry replaced = grid;
    for (std::size_t world = 0; world < 3; ++world)
      replaced.direction.at(axis).at(world) = point.at(world) - grid.origin.at(world);
    voxel.at(axis) = replaced.determinant() / grid.determinant() / grid.spacing.at(axis);
  }
  return voxel;
}

/// A crop or a stride moves and stretches both forms alike. With neither, their bits stay as they were.
void carryForms(const nifti_1_header& source, const Geometry& geometry, nifti_1_header& header) {
  const Geometry original = placementOf(source);
  const Vector3 first = voxelOfPoint(original, geometry.origin);
  const auto stretched = [&](double length, int axis) {
    return static_cast<float>(length * (geometry.spacing.at(axis) / original.spacing.at(axis)));
  };
  const auto moved = [&](mat44 affine) {
    for (auto& row : std::span(affine.m).first(3)) {
      row[3] = static_cast<float>(row[3] + row[0] * first[0] + row[1] * first[1] + row[2] * first[2]);
      for (int axis = 0; axis < 3; ++axis) row[axis] = stretched(row[axis], axis);
    }
    return affine;
  };
  header.sform_code = source.sform_code;
  if (source.sform_code > 0) setSform(moved(sformOf(source)), header);
  header.pixdim[0] = source.pixdim[0] < 0 ? -1 : 1;
  for (int axis = 0; axis < 3; ++axis)
    header.pixdim[axis + 1] = stretched(usableSpacing(source.pixdim[axis + 1]), axis);
  header.qform_code = source.qform_code;
  if (source.qform_code <= 0) return;
  const mat44 qform = moved(qformOf(source));
  std::tie(header.quatern_b, header.quatern_c, header.quatern_d) =
      std::tie(source.quatern_b, source.quatern_c, source.quatern_d);
  std::tie(header.qoffset_x, header.qoffset_y, header.qoffset_z) =
      std::tie(qform.m[0][3], qform.m[1][3], qform.m[2][3]);
}

}  // namespace

Geometry placementOf(const nifti_1_header& header) {
  Geometry geometry;
  for (int axis = 0; axis < 3; ++axis) geometry.spacing.at(axis) = usableSpacing(header.pixdim[axis + 1]);
  geometry.sourceHeader =
      std::make_shared<const std::string>(reinterpret_cast<const char*>(&header), sizeof(header));
  geometry.anatomical = header.sform_code > 0 || header.qform_code > 0;
  if (!geometry.anatomical) return geometry;

  const mat44 affine = header.sform_code > 0 ? sformOf(header) : qformOf(header);
  for (int axis = 0; axis < 3; ++axis) {
    // Some programs set the affine and leave the spacing. Where the two agree, the latter is less rounded.
    const double length = std::hypot(affine.m[0][axis], affine.m[1][axis], affine.m[2][axis]);
    double& spacing = geometry.spacing.at(axis);
    if (std::isnormal(length) && std::abs(length / spacing - 1) > 1e-3) spacing = length;
  }
  for (int world = 0; world < 3; ++world) {
    geometry.origin.at(world) = affine.m[world][3];
    for (int axis = 0; axis < 3; ++axis) {
      geometry.direction.at(axis).at(world) = affine.m[world][axis] / geometry.spacing.at(axis);
    }
  }
  flipWorldAxis(geometry, 0);
  flipWorldAxis(geometry, 1);
  return geometry;
}

void setPlacement(const Geometry& geometry, nifti_1_header& header) {
  const Geometry unplaced;
  if (geometry.anatomical && geometry.sourceHeader &&
      geometry.sourceHeader->size() == sizeof(nifti_1_header)) {
    nifti_1_header source{};
    std::memcpy(&source, geometry.sourceHeader->data(), sizeof(source));
    if (placementOf(source).direction == geometry.direction) {
      carryForms(source, geometry, header);
      return;
    }
  }
  if (geometry.anatomical || geometry.origin != unplaced.origin || geometry.direction != unplaced.direction)
    setNewForms(geometry, header);
}

}  // namespace warplens::io
