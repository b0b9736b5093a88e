// OME-Zarr images, and plain Zarr arrays. Both are folders.
#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

Dataset readZarr(Reading& reading);

/// Makes the folder, with an image of one level in version 0.4.
void writeZarr(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

/// Adds a label image to an OME-Zarr, or replaces the one of that name. See `isZarrLabelPath`.
void writeZarrLabels(const Executor& executor, const std::filesystem::path& path, const Volume& labels);

}  // namespace warplens::io
