#pragma once

#include "compute/core/selection.hpp"
#include "compute/core/table.hpp"
#include "compute/masks/connect.hpp"

namespace warplens {

/// A row for each object of `volume`, in the order of the labels. docs/volumes.md lists the columns.
/// The rows are shared out evenly, wherever the objects lie.
/// The objects must lie in `within`, whose outline then counts as the border.
Table measureObjects(const Executor& executor, const Volume& volume, const Labeling& objects,
                     const std::optional<Mask>& within = {});

/// The number of each voxel's object, in the narrowest unsigned type that holds them all.
Array paintLabels(const Executor& executor, const Labeling& objects);

// These two count voxels in the whole volume, of which the objects are of `box`.

/// The number of the object there, or 0 if there is none.
Index labelAt(const Executor& executor, const Labeling& objects, const Box& box, const Shape& voxel);

/// Of the object in row `label - 1`, its voxel nearest to a point. A centroid need not lie inside.
Shape nearestVoxel(const Executor& executor, const Labeling& objects, const Box& box, Index label,
                   const Vector3& point);

/// The voxels of the objects whose rows are selected in their table.
Mask maskOfSelected(const Executor& executor, const Labeling& objects, const Selection& selection);

}  // namespace warplens
