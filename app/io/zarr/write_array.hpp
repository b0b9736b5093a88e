// Writing the nodes of a Zarr. Nothing here is atomic by itself.
#pragma once

#include "app/io/zarr/multiscale.hpp"

namespace warplens::io::zarr {

struct NewArray {
  int version = 2;
  /// These three are for each dimension, the slowest first.
  Sizes shape;
  std::vector<Axis> axes;
  Json names;
  /// The volume lies at this time. All others are 0.
  Index frame = 0;
};

/// Makes the folder. Each element is the nearest voxel of `volume`, which is on the host and has the same
/// extent. It is collective, and only the first rank writes.
void writeArray(const Executor& executor, const std::filesystem::path& folder, const NewArray& array,
                const Volume& volume);

/// Makes the folder if need be, and keeps whatever else an earlier zarr.json says.
void writeGroup(const std::filesystem::path& folder, int version, const Json& attributes);

void writeJson(const std::filesystem::path& file, const Json& json);

}  // namespace warplens::io::zarr
