#pragma once

#include "app/io/basics/file_types.hpp"
#include "app/io/basics/names.hpp"
#include "app/io/reading.hpp"

namespace warplens::io {

/// The slices of one file.
Dataset readDicom(Reading& reading);

/// One of the series among the files, ordered by position. Slices at the same positions are further frames.
Dataset readDicomSeries(Reading& reading, const Paths& files);

}  // namespace warplens::io
