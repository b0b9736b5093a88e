// A Delta table keeps the parts that were deleted or rewritten, and a log of which ones still count.
#pragma once

#include "app/io/tables/parquet.hpp"

namespace warplens::io {

/// Gives those of the Parquet files in a folder that hold the present rows of its table. Throws Error if the
/// folder is of a kind whose rows cannot be told from whole files.
ParquetParts presentParts(const Reading& reading, Paths parts);

}  // namespace warplens::io
