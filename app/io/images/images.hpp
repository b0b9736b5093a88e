#pragma once

#include "app/io/basics/names.hpp"
#include "app/io/reading.hpp"

namespace warplens::io {

/// Its pages are the slices, unless ImageJ's, OME's or tifffile's description says what else. Of
/// several images, the series option chooses one.
Dataset readTiff(Reading& reading);
/// With the voxel size as ImageJ has it, and as BigTIFF if need be.
void writeTiff(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

/// One slice.
Dataset readPng(Reading& reading);

/// TIFF or PNG files in natural order. Those whose names differ in more than numbers are separate series.
Dataset readSlices(Reading& reading, const Paths& files);

}  // namespace warplens::io
