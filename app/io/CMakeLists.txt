find_package(Arrow REQUIRED GLOBAL)
find_package(Parquet REQUIRED GLOBAL)
set(Iconv_IS_BUILT_IN FALSE)  # The environment's iconv.h hides that of the C library.
find_package(Iconv REQUIRED)
find_package(ITK 5.4 REQUIRED COMPONENTS ITKGDCM ITKMetaIO ITKNIFTI ITKNrrdIO)
find_package(VTK 9.4 REQUIRED COMPONENTS IOXML)
find_package(EXPAT REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(libzip REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

add_library(warplens_io STATIC
  arrays/array.cpp
  arrays/hdf5.cpp
  arrays/hdf5_attributes.cpp
  arrays/lzf.cpp
  arrays/npy.cpp
  arrays/npy_write.cpp
  dicom/dicom.cpp
  dicom/elements.cpp
  dicom/even_grid.cpp
  dicom/lengths.cpp
  dicom/mosaic.cpp
  dicom/pixels.cpp
  dicom/slice.cpp
  dicom/stack.cpp
  errors.cpp
  fatal_signals.cpp
  folders.cpp
  formats.cpp
  images/ome.cpp
  images/picture.cpp
  images/png.cpp
  images/slices.cpp
  images/tiff.cpp
  images/tiff_description.cpp
  images/tiff_file.cpp
  images/tiff_images.cpp
  images/tiff_write.cpp
  mesh.cpp
  names.cpp
  payload.cpp
  read_file.cpp
  reading.cpp
  replace_file.cpp
  stream.cpp
  tables/arrow_export.cpp
  tables/arrow_import.cpp
  tables/columns.cpp
  tables/delta.cpp
  tables/feather_index.cpp
  tables/ipc.cpp
  tables/parquet.cpp
  tables/partitions.cpp
  tables/retype.cpp
  text/blocks.cpp
  text/cells.cpp
  text/column_types.cpp
  text/dates.cpp
  text/decimal_mark.cpp
  text/decode.cpp
  text/extra_rows.cpp
  text/header.cpp
  text/layout.cpp
  text/pieces.cpp
  text/quotes.cpp
  text/read_text.cpp
  text/records.cpp
  text/sample.cpp
  text/slabs.cpp
  text/split.cpp
  text/text_source.cpp
  text/unit_rows.cpp
  text/values.cpp
  text/write_text.cpp
  volumes/metaimage.cpp
  volumes/mrc.cpp
  volumes/nifti.cpp
  volumes/nifti_placement.cpp
  volumes/nrrd.cpp
  volumes/raw.cpp
  volumes/rescaled.cpp
  volumes/scan.cpp
  volumes/units.cpp
  volumes/vti.cpp
  volumes/watched_file.cpp
  write_file.cpp
  xlsx/package.cpp
  xlsx/read_sheet.cpp
  xlsx/workbook.cpp
  xlsx/write_sheet.cpp
  xml.cpp
)
target_include_directories(warplens_io SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
target_link_libraries(warplens_io
  PUBLIC warplens_compute
  PRIVATE Arrow::arrow_shared Parquet::parquet_shared Iconv::Iconv ${ITK_LIBRARIES} VTK::IOXML EXPAT::EXPAT
          HDF5::HDF5 libzip::zip nlohmann_json::nlohmann_json PNG::PNG TIFF::TIFF)
warplens_join_folders(warplens_io)
warplens_precompile(warplens_io arrow/array.h arrow/io/interfaces.h arrow/result.h)
