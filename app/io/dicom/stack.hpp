// From loose slices to a volume.
#pragma once

#include "app/io/dicom/slice.hpp"

namespace warplens::io {

/// Of one series, one orientation and one size of pixel, since a scout view often shares its series with the
/// scan.
std::vector<DicomSlice> chooseSeries(Reading& reading, std::vector<DicomSlice> slices);

struct DicomStack {
  /// Upward along the normal, a frame after another.
  std::vector<DicomSlice> slices;
  Index frames = 1;
  Geometry geometry;
  bool lacksSliceSpacing = false;
};

/// Throws Error if they do not make one volume, or several alike.
DicomStack stackSlices(Reading& reading, std::vector<DicomSlice> slices);

}  // namespace warplens::io
