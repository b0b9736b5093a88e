#include "app/io/arrays/hdf5.hpp"
#include "app/io/arrays/npy.hpp"
#include "app/io/dicom/dicom.hpp"
#include "app/io/files.hpp"
#include "app/io/images/images.hpp"
#include "app/io/mesh.hpp"
#include "app/io/tables/ipc.hpp"
#include "app/io/tables/parquet.hpp"
#include "app/io/text/text_file.hpp"
#include "app/io/volumes/metaimage.hpp"
#include "app/io/volumes/mrc.hpp"
#include "app/io/volumes/nifti.hpp"
#include "app/io/volumes/nrrd.hpp"
#include "app/io/volumes/raw.hpp"
#include "app/io/volumes/vti.hpp"
#include "app/io/xlsx/xlsx.hpp"
#include "base/words.hpp"

namespace warplens::io {

std::span<const Format> formats() {
  using enum DataKind;
  static const std::vector<Format> all{
      {"CSV", {".csv", ".csv.gz"}, readText, {table}, writeCsv},
      {"Tab-separated text",
       {".tsv", ".txt", ".tab", ".dat", ".tsv.gz", ".txt.gz", ".tab.gz", ".dat.gz"},
       readText,
       {table},
       writeTsv},
      {"Excel workbook", {".xlsx"}, readXlsx, {table}, writeXlsx},
      {"Excel workbook with macros", {".xlsm"}, readXlsx},
      {"Parquet", {".parquet", ".pq", ".parq"}, readParquet, {table}, writeParquet},
      {"Arrow or Feather", {".arrow", ".feather", ".ipc"}, readIpc, {table}, writeIpcFile},
      {"Arrow stream", {".arrows"}, readIpc, {table}, writeIpcStream},
      {"NRRD", {".nrrd"}, readNrrd, {volume}, writeNrrd},
      {"NIfTI", {".nii.gz", ".nii"}, readNifti, {volume}, writeNifti},
      {"MetaImage", {".mha"}, readMetaImage, {volume}, writeMetaImage},
      {"TIFF", {".tif", ".tiff", ".btf", ".tf8"}, readTiff, {volume}, writeTiff},
      {"VTK image", {".vti"}, readVti, {volume}, writeVti},
      {"NumPy array", {".npy"}, readNpy, {table, volume}, writeNpy},
      {"HDF5", {".h5", ".hdf5", ".hdf", ".he5", ".nxs"}, readHdf5},
      {"DICOM", {".dcm", ".dicom", ".ima"}, readDicom},
      {"MRC", {".mrc", ".map", ".rec", ".mrcs", ".ccp4", ".mrc.gz", ".map.gz"}, readMrc},
      {"PNG", {".png"}, readPng},
      {"NRRD header", {".nhdr"}, readNrrd},
      {"NIfTI or Analyze header", {".hdr", ".hdr.gz"}, readNifti},
      {"MetaImage header", {".mhd"}, readMetaImage},
      {"Raw voxels", {".raw", ".bin", ".vol", ".img", ".raw.gz", ".img.gz"}, readRaw},
      {"STL", {".stl"}, nullptr, {surface}, writeStl},
      {"PLY", {".ply"}, nullptr, {surface}, writePly},
  };
  return all;
}

const Format* formatOf(const std::filesystem::path& path) {
  const std::string name = inLowerCase(path.filename());
  const auto found = std::ranges::find_if(formats(), [&](const Format& format) {
    return std::ranges::any_of(format.extensions, [&](std::string_view one) { return name.ends_with(one); });
  });
  return found == formats().end() ? nullptr : &*found;
}

}  // namespace warplens::io
