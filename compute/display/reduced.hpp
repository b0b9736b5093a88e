// Reduces a volume and its overlay for the 3D view. A cell stands for a block of voxels, all of which count.
// Every rank gets all cells.
#pragma once

#include "base/reduced_volume.hpp"
#include "compute/display/overlay.hpp"

namespace warplens {

/// The cells are as near to cubes in the world as whole steps allow.
CellLayout chooseCells(const Volume& volume, Index mostCells);

/// Gives each cell's mean of `(value - offset) * scale`, over the voxels that are not missing; NaN if all
/// are.
std::vector<float> reduceValues(const Executor& executor, const Volume& volume, const CellLayout& cells,
                                double offset, double scale);

/// With `highlights`, one voxel of an opaque paint makes its cell opaque.
CellPaints reducePaints(const Executor& executor, const Overlay& overlay, const CellLayout& cells,
                        const Opacities& opacities, bool highlights);

}  // namespace warplens
