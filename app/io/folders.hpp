#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// TIFF or PNG slices, DICOM files or Parquet parts: whichever it has most of. The last two may lie deeper.
Dataset readFolder(Reading& reading);

}  // namespace warplens::io
