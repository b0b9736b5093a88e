find_package(Arrow REQUIRED GLOBAL)
find_package(Parquet REQUIRED GLOBAL)
set(Iconv_IS_BUILT_IN FALSE)  # The environment's iconv.h hides that of the C library.
find_package(Iconv REQUIRED)
find_package(ITK 5.4 REQUIRED COMPONENTS ITKGDCM ITKMetaIO ITKNIFTI ITKNrrdIO)
find_package(VTK 9.4 REQUIRED COMPONENTS FiltersCore IOXML)
find_library(BLOSC_LIBRARY blosc REQUIRED)  # It has no CMake package.
find_package(Crc32c REQUIRED)
find_package(EXPAT REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(libzip REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)

# The window needs these too. Arrow lends them only its parser of times, which is all in a header.
warplens_list_sources(basics basics)
add_library(warplens_io_basics STATIC ${basics})
target_include_directories(warplens_io_basics SYSTEM PRIVATE $<TARGET_PROPERTY:Arrow::arrow_shared,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(warplens_io_basics PUBLIC warplens_base PRIVATE nlohmann_json::nlohmann_json)
warplens_join_folders(warplens_io_basics)

warplens_list_sources(sources)
list(REMOVE_ITEM sources ${basics})
add_library(warplens_io STATIC ${sources})
target_include_directories(warplens_io SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
target_link_libraries(warplens_io
  PUBLIC warplens_compute warplens_io_basics
  PRIVATE Arrow::arrow_shared Parquet::parquet_shared Iconv::Iconv ${ITK_LIBRARIES} VTK::FiltersCore VTK::IOXML
          EXPAT::EXPAT HDF5::HDF5 libzip::zip nlohmann_json::nlohmann_json PNG::PNG TIFF::TIFF
          ${BLOSC_LIBRARY} Crc32c::crc32c ZLIB::ZLIB)
warplens_join_folders(warplens_io)
warplens_precompile(warplens_io arrow/array.h arrow/io/interfaces.h arrow/result.h)
