// What the analyses that make a mask share.
#pragma once

#include "app/analyses/volumes/support/foreground.hpp"

namespace warplens::analyses {

/// Gives a result with the mask as its output: its foreground, with its share and its physical volume.
Result describeForeground(const Executor& executor, const VoxelMask& mask);

/// Gives the same for a step that has changed a mask, with an overlay of what it has added and removed.
/// Labels stay, unless it has added any voxel.
Result describeChange(const Executor& executor, const Foreground& before, const Mask& after,
                      const std::string& what);

/// Gives text such as "1,234 mm³". It is empty if the voxels have neither a size nor a unit.
std::string formatVolume(const Geometry& geometry, Index voxels);
/// Gives text such as "18.2 %".
std::string formatPercent(Index part, Index whole);

Field connectivityField();
Field radiusField(std::string help, Json defaultValue);

/// These are the outputs of a step that makes a mask.
std::vector<model::Output> maskOutputs();
model::Output surfaceOutput();
Maker surfaceMaker(const Volume& volume, const Mask& mask, Connectivity connectivity);

}  // namespace warplens::analyses
