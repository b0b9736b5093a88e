// A NIfTI file places its voxels twice, by a qform and an sform, and programs differ in which they heed.
#pragma once

#include <nifti1_io.h>

#include "compute/core/volume.hpp"

namespace warplens::io {

/// The sform wins where there is one. The unit is left to the caller.
Geometry placementOf(const nifti_1_header& header);

/// Sets both forms and their codes, in a header that has its spacing. A volume that was read from a NIfTI
/// file gets that file's own, so that every program lays it over that file.
void setPlacement(const Geometry& geometry, nifti_1_header& header);

}  // namespace warplens::io
