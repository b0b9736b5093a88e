// Siemens saves the slices of a fast scan as the tiles of one picture.
#pragma once

#include "app/io/dicom/elements.hpp"
#include "app/io/dicom/slice.hpp"

namespace warplens::io::dicom {

bool isMosaic(const gdcm::DataSet& set);

/// `whole` describes the stored picture. Throws Error if the file does not say how many tiles it has.
std::vector<DicomSlice> tilesOf(const gdcm::DataSet& set, const DicomSlice& whole);

}  // namespace warplens::io::dicom
