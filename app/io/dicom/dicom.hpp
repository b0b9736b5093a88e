#pragma once

#include "app/io/names.hpp"
#include "app/io/reading.hpp"

namespace warplens::io {

inline bool isDicom(const std::filesystem::path& path) {
  return hasSignature(path, 128, "DICM");
}

/// The slices of one file.
Dataset readDicom(Reading& reading);

/// One of the series among the files, ordered by position. Slices at the same positions are further frames.
Dataset readDicomSeries(Reading& reading, const Paths& files);

}  // namespace warplens::io
