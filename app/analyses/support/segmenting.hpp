// What the analyses of a volume share.
#pragma once

#include "app/analyses/analysis.hpp"

namespace warplens::analyses {

/// Gives the first headlines and fields of a result: the foreground, with its share and its physical volume.
Result describeForeground(const VoxelMask& mask);

/// Gives text such as "1,234 mm³". It is empty if the voxels have neither a size nor a unit.
std::string formatVolume(const Geometry& geometry, Index voxels);

model::Output surfaceOutput();
Maker surfaceMaker(const Volume& volume, const Mask& mask, Connectivity connectivity);

}  // namespace warplens::analyses
