# A project of its own, which ./dev fuzz builds with Clang: the readers and the parser of expressions under the
# sanitizers, over the compute library of the ordinary build.
cmake_minimum_required(VERSION 3.28)
project(WarpLensFuzz LANGUAGES C CXX)
get_filename_component(root "${PROJECT_SOURCE_DIR}/../.." ABSOLUTE)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link ${sanitizers})

add_library(warplens_options INTERFACE)
target_include_directories(warplens_options INTERFACE "${root}")
add_library(warplens_compute INTERFACE)
target_link_libraries(warplens_compute INTERFACE "${root}/build/compute/libwarplens_compute.so")

include("${root}/packaging/cmake/fast_build.cmake")
add_subdirectory("${root}/base" base)
add_subdirectory("${root}/app/io" io)
add_executable(warplens-fuzz parsers.cpp )
target_link_libraries(warplens-fuzz PRIVATE warplens_io)
target_link_options(warplens-fuzz PRIVATE -fsanitize=fuzzer ${sanitizers})
