// What the analyses of a volume share.
#pragma once

#include "app/project/catalogue.hpp"

namespace warplens::project {

/// The thresholds, how the voxels between them are settled, and the clean-up.
std::vector<Field> segmentationFields();
/// A threshold that is not given is fitted to the volume.
HysteresisParameters hysteresisParameters(const Executor& executor, const Volume& volume,
                                          const Json& parameters);

/// The first figures and fields of a result: the foreground, with its share and its physical volume.
Result describeForeground(const Volume& volume, const Segmentation& found,
                          const HysteresisParameters& settings, const Json& parameters);

/// "1,234 mm³"; empty if the voxels have neither a size nor a unit.
std::string formatVolume(const Geometry& geometry, Index voxels);

/// A volume of the file's shape and geometry.
Maker maskMaker(const Volume& volume, const Segmentation& found);

Analysis::Extra surfaceExtra();
Maker surfaceMaker(const Volume& volume, const Mask& mask, Connectivity connectivity);

}  // namespace warplens::project
