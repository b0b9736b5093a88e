#pragma once

#include "compute/core/selection.hpp"
#include "compute/core/table.hpp"
#include "compute/masks/connect.hpp"

namespace warplens {

/// A row for each object of `volume`, in the order of the labels. docs/volumes.md lists the columns.
Table measureObjects(const Executor& executor, const Volume& volume, const Labeling& objects);

/// Each voxel's label, in the narrowest unsigned type that holds them all.
Array paintLabels(const Executor& executor, const Labeling& objects);

// These two count voxels in the whole volume, of which the objects are of `box`.

/// 0 if there is no object.
Index labelAt(const Executor& executor, const Labeling& objects, const Box& box, const Shape& voxel);

/// Of one object, its voxel nearest to a point. A centroid need not lie inside.
Shape nearestVoxel(const Executor& executor, const Labeling& objects, const Box& box, Index label,
                   const Vector3& point);

/// The voxels of the objects whose rows are selected in their table.
Mask maskOfSelected(const Executor& executor, const Labeling& objects, const Selection& selection);

}  // namespace warplens
