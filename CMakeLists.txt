cmake_minimum_required(VERSION 3.28)
include(packaging/cmake/cuda_architectures.cmake)
# C is enabled only because the CMake packages of VTK and ITK ask for it.
project(WarpLens VERSION 0.2.0 DESCRIPTION "Explore tables and 3D scans on the GPU" LANGUAGES C CXX CUDA)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Or moc and rcc, and so lint, wait for every library to be built.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# Only compute gains from -O3, and asks for it itself.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# What every target of this project is compiled with. Neither compiler may fuse a multiply and an
# add by itself: the two back ends must round alike.
add_library(warplens_options INTERFACE)
target_include_directories(warplens_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(warplens_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Werror;-ffp-contract=off>"
  "$<$<COMPILE_LANGUAGE:CXX>:-Wno-sign-conversion;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings;-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers;--fmad=false>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-lineinfo>")

find_package(Qt6 6.9 REQUIRED COMPONENTS Widgets PrintSupport Svg Test)
include(packaging/cmake/fast_build.cmake)
include(packaging/cmake/qcustomplot.cmake)

add_subdirectory(base)
add_subdirectory(compute)
add_subdirectory(widgets)
add_subdirectory(app)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
