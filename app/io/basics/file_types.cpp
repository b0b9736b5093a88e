#include "app/io/basics/file_types.hpp"

#include <functional>

#include "app/io/basics/names.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

/// Gives `path` relative to the folder, or an empty path if it lies outside.
std::filesystem::path pathWithin(const std::filesystem::path& folder, const std::filesystem::path& path) {
  std::error_code absent;
  const std::filesystem::path within = canonical(path, absent).lexically_relative(canonical(folder, absent));
  return within.empty() || *within.begin() == ".." ? std::filesystem::path() : within;
}

bool isPartOfInput(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code absent;
  if (std::filesystem::equivalent(output, input, absent)) return true;
  if (isZarrFolder(output)) return !pathWithin(output, input).empty();
  if (!is_directory(input, absent) || !is_regular_file(output, absent)) return false;
  const std::filesystem::path within = pathWithin(input, output);
  if (within.empty()) return false;
  // Slices are taken only from the top of a folder, and Parquet parts from any depth.
  return hasSignature(output, 0, "PAR1") || (!within.has_parent_path() && mayBeSlice(output));
}

}  // namespace

std::span<const FileType> fileTypes() {
  using enum DataKind;
  static const std::vector<FileType> all{
      {"CSV", {".csv", ".csv.gz"}, Codec::csv, {table}},
      {"Tab-separated text",
       {".tsv", ".txt", ".tab", ".dat", ".tsv.gz", ".txt.gz", ".tab.gz", ".dat.gz"},
       Codec::tsv,
       {table}},
      {"Excel workbook", {".xlsx"}, Codec::xlsx, {table}},
      {"Excel workbook with macros", {".xlsm"}, Codec::xlsx},
      {"Parquet", {".parquet", ".pq", ".parq"}, Codec::parquet, {table}},
      {"Arrow or Feather", {".arrow", ".feather", ".ipc"}, Codec::arrowFile, {table}},
      {"Arrow stream", {".arrows"}, Codec::arrowStream, {table}},
      {"NRRD", {".nrrd"}, Codec::nrrd, {volume}},
      {"NIfTI", {".nii.gz", ".nii"}, Codec::nifti, {volume}},
      {"MetaImage", {".mha"}, Codec::metaImage, {volume}},
      {"TIFF", {".tif", ".tiff", ".btf", ".tf8"}, Codec::tiff, {volume}},
      {"VTK image", {".vti"}, Codec::vti, {volume}},
      {"OME-Zarr", {".ome.zarr", ".zarr"}, Codec::zarr, {volume}},
      {"NumPy array", {".npy"}, Codec::npy, {table, volume}},
      {"HDF5", {".h5", ".hdf5", ".hdf", ".he5", ".nxs"}, Codec::hdf5},
      {"DICOM", {".dcm", ".dicom", ".ima"}, Codec::dicom},
      {"MRC", {".mrc", ".map", ".rec", ".mrcs", ".ccp4", ".mrc.gz", ".map.gz"}, Codec::mrc},
      {"PNG", {".png"}, Codec::png},
      {"NRRD header", {".nhdr"}, Codec::nrrd},
      {"NIfTI or Analyze header", {".hdr", ".hdr.gz"}, Codec::nifti},
      {"MetaImage header", {".mhd"}, Codec::metaImage},
      {"Raw voxels", {".raw", ".bin", ".vol", ".img", ".raw.gz", ".img.gz"}, Codec::raw},
      {"STL", {".stl"}, Codec::stl, {surface}},
      {"PLY", {".ply"}, Codec::ply, {surface}},
  };
  return all;
}

const FileType* fileTypeOf(const std::filesystem::path& path) {
  const std::string name = inLowerCase(path.filename());
  const auto found = std::ranges::find_if(fileTypes(), [&](const FileType& type) {
    return std::ranges::any_of(type.extensions, [&](std::string_view one) { return name.ends_with(one); });
  });
  return found == fileTypes().end() ? nullptr : &*found;
}

bool isZarrLabelPath(const std::filesystem::path& path) {
  const std::filesystem::path labels = absolute(path).lexically_normal().parent_path();
  const FileType* type = fileTypeOf(path);
  return labels.filename() == "labels" && (type == nullptr || type->codec == Codec::zarr) &&
         (hasExtension(labels.parent_path(), ".zarr") || isZarrFolder(labels.parent_path()));
}

bool isDicom(const std::filesystem::path& path) {
  return hasSignature(path, 128, "DICM");
}

bool mayBeSlice(const std::filesystem::path& file) {
  const FileType* type = fileTypeOf(file);
  return (type != nullptr && (type->codec == Codec::tiff || type->codec == Codec::png)) || isDicom(file);
}

bool replacesInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs) {
  return std::ranges::any_of(inputs, std::bind_front(isPartOfInput, output));
}

}  // namespace warplens::io
