// What is drawn over a volume. Each voxel has a paint: a small number, for which a view has a colour; 0 for
// none.
#pragma once

#include <variant>

#include "compute/core/selection.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/masks/connect.hpp"
#include "compute/phases/phases.hpp"

namespace warplens {

using Paint = std::uint8_t;

/// The paints of a segmentation.
enum class VoxelClass : Paint {
  background,
  strong,
  weakKept,
  weakDropped,  ///< Or, when classifying, undecided
  cleanedAway,
  filled
};

struct PaintedObjects {
  Labeling labeling;
  /// In the order of the labels.
  Buffer<Paint> paints;
};

struct Overlay {
  /// What it was found in, which may be a crop.
  Volume volume;
  /// A phase's paint is its number plus one.
  std::variant<std::monostate, Segmentation::Masks, Phases, PaintedObjects> content;
};

/// The paints of objects: 1 to `colors`, and then these two.
struct ObjectPalette {
  int colors = 1;

  [[nodiscard]] WARPLENS_HD Paint noCluster() const { return static_cast<Paint>(colors + 1); }
  [[nodiscard]] WARPLENS_HD Paint unselected() const { return static_cast<Paint>(colors + 2); }
};

/// The colours repeat by cluster or, if `clusters` has no data, by label. Both it and `selection` have a row
/// for each object.
PaintedObjects paintObjects(const Executor& executor, const Labeling& objects, const ArrayView& clusters,
                            RowFilter selection, ObjectPalette palette);

/// In the indices of the whole volume.
struct Ray {
  Vector3 start{};
  Vector3 direction{};
};

/// The first voxel along the ray's whole line whose paint is one of `solid`.
std::optional<Shape> firstHit(const Executor& executor, const Overlay& overlay, const Ray& ray,
                              const std::vector<Paint>& solid);

}  // namespace warplens
