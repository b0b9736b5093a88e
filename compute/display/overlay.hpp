// What is drawn over a volume.
#pragma once

#include <variant>

#include "base/interval.hpp"
#include "base/paints.hpp"
#include "compute/core/selection.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/masks/connect.hpp"
#include "compute/phases/phases.hpp"

namespace warplens {

struct PaintedObjects {
  Labeling labeling;
  /// In the order of the labels. Every rank has them all.
  Buffer<Paint> paints;
};

/// The volume's own positive values are painted, by their place in this range.
struct PaintedValues {
  Interval range;
};

struct Overlay {
  /// What it was found in, which may be a crop.
  Volume volume;
  /// A phase's paint is its number plus one.
  std::variant<std::monostate, Segmentation::Masks, Phases, PaintedObjects, PaintedValues> content;
  Region region;
};

/// The colours go by the place of an object's value in `range`. With no range they repeat by that value,
/// which is a cluster, or by label if `values` has no data. Both it and `selection` have a row for each
/// object, of which this rank holds `rows`.
PaintedObjects paintObjects(const Executor& executor, const Labeling& objects, Index rows,
                            const ArrayView& values, RowFilter selection, ObjectPalette palette,
                            std::optional<Interval> range = {});

/// The first voxel along the ray's whole line whose paint is one of `solid`.
std::optional<Shape> firstHit(const Executor& executor, const Overlay& overlay, const Ray& ray,
                              const std::vector<Paint>& solid);

}  // namespace warplens
