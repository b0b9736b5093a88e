find_package(Arrow REQUIRED GLOBAL)
find_package(Parquet REQUIRED GLOBAL)
set(Iconv_IS_BUILT_IN FALSE)  # The environment's iconv.h hides that of the C library.
find_package(Iconv REQUIRED)
find_package(ITK 5.4 REQUIRED COMPONENTS ITKNIFTI ITKNrrdIO)

add_library(warplens_io STATIC
  arrow_export.cpp
  arrow_import.cpp
  files.cpp
  mesh.cpp
  nifti.cpp
  npy.cpp
  npy_write.cpp
  nrrd.cpp
  parquet.cpp
  rescaled.cpp
  stream.cpp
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
  text/read_text.cpp
  text/records.cpp
  text/sample.cpp
  text/slabs.cpp
  text/split.cpp
  text/text_source.cpp
  text/values.cpp
  text/write_text.cpp
  watched_file.cpp
)
target_include_directories(warplens_io SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
target_link_libraries(warplens_io
  PUBLIC warplens_compute
  PRIVATE Arrow::arrow_shared Parquet::parquet_shared Iconv::Iconv ${ITK_LIBRARIES})
warplens_join_folders(warplens_io)
warplens_precompile(warplens_io arrow/array.h arrow/io/interfaces.h arrow/result.h)
