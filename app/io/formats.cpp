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
#include "app/io/zarr/zarr.hpp"

namespace warplens::io {

Handlers handlersOf(const FileType& type) {
  switch (type.codec) {
    case Codec::csv: return {readText, writeCsv};
    case Codec::tsv: return {readText, writeTsv};
    case Codec::arrowFile: return {readIpc, writeIpcFile};
    case Codec::arrowStream: return {readIpc, writeIpcStream};
    case Codec::xlsx: return {readXlsx, writeXlsx};
    case Codec::parquet: return {readParquet, writeParquet};
    case Codec::nrrd: return {readNrrd, writeNrrd};
    case Codec::nifti: return {readNifti, writeNifti};
    case Codec::metaImage: return {readMetaImage, writeMetaImage};
    case Codec::tiff: return {readTiff, writeTiff};
    case Codec::vti: return {readVti, writeVti};
    case Codec::zarr: return {readZarr, writeZarr};
    case Codec::npy: return {readNpy, writeNpy};
    case Codec::hdf5: return {readHdf5};
    case Codec::dicom: return {readDicom};
    case Codec::mrc: return {readMrc};
    case Codec::png: return {readPng};
    case Codec::raw: return {readRaw};
    case Codec::stl: return {nullptr, writeStl};
    case Codec::ply: return {nullptr, writePly};
  }
  return {};
}

}  // namespace warplens::io
