# Names the tools in .deps/env outright, so that neither a build nor a run needs it activated.
get_filename_component(WARPLENS_ENV "${CMAKE_CURRENT_LIST_DIR}/../../.deps/env" ABSOLUTE)
if(NOT EXISTS "${WARPLENS_ENV}/bin/nvcc")
  message(FATAL_ERROR "The build environment is missing. Run ./dev setup first.")
endif()

set(CMAKE_C_COMPILER "${WARPLENS_ENV}/bin/x86_64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${WARPLENS_ENV}/bin/x86_64-conda-linux-gnu-g++")
set(CMAKE_CUDA_COMPILER "${WARPLENS_ENV}/bin/nvcc")
set(CMAKE_CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}")
# Without these two allowances, ccache passes over every file that uses a precompiled header.
set(CMAKE_CXX_COMPILER_LAUNCHER "${WARPLENS_ENV}/bin/ccache" sloppiness=pch_defines,time_macros)
set(CMAKE_CUDA_COMPILER_LAUNCHER "${WARPLENS_ENV}/bin/ccache")
set(CMAKE_MAKE_PROGRAM "${WARPLENS_ENV}/bin/ninja" CACHE FILEPATH "")

set(CMAKE_PREFIX_PATH "${WARPLENS_ENV}")
set(CMAKE_BUILD_RPATH "${WARPLENS_ENV}/lib")
# The old kind of search path goes before LD_LIBRARY_PATH, which may lead to another Qt.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-B${WARPLENS_ENV}/bin -fuse-ld=mold -Wl,--as-needed,--disable-new-dtags")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT}")
