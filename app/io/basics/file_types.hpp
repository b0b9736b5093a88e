// The types of file, by their extensions.
#pragma once

#include <algorithm>
#include <filesystem>
#include <span>
#include <vector>

#include "base/kinds.hpp"

namespace warplens::io {

/// Tells which reader and writer a type of file has.
enum class Codec : std::uint8_t {
  csv,
  tsv,
  xlsx,
  parquet,
  arrowFile,
  arrowStream,
  nrrd,
  nifti,
  metaImage,
  tiff,
  vti,
  zarr,
  npy,
  hdf5,
  dicom,
  mrc,
  png,
  raw,
  stl,
  ply
};

struct FileType {
  std::string_view name;
  /// Each has its dot, and the usual one is first.
  std::vector<std::string_view> extensions;
  Codec codec = Codec::csv;
  std::vector<DataKind> writes;

  [[nodiscard]] bool canRead() const { return !canWrite(DataKind::surface); }
  [[nodiscard]] bool canWrite(DataKind kind) const { return std::ranges::count(writes, kind) > 0; }
};

std::span<const FileType> fileTypes();

/// Gives null if no type has the file's extension.
const FileType* fileTypeOf(const std::filesystem::path& path);

/// Tells whether it is such as "scan.zarr/labels/cells", which names labels within an OME-Zarr.
bool isZarrLabelPath(const std::filesystem::path& path);

bool isDicom(const std::filesystem::path& path);

/// Tells whether a file is TIFF, PNG or DICOM, of which a folder can make one volume.
bool mayBeSlice(const std::filesystem::path& file);

/// Tells whether writing `output` would replace one of `inputs`, one of the slices or parts of such a
/// folder, or a Zarr folder that holds one.
bool replacesInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

}  // namespace warplens::io
