# For libFuzzer, and for the build folder that feeds clang-tidy, which cannot read GCC's precompiled headers.
include("${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake")
set(CMAKE_CXX_COMPILER "${WARPLENS_ENV}/bin/clang++-22")
set(CMAKE_CXX_COMPILER_TARGET x86_64-conda-linux-gnu)
set(CMAKE_CXX_COMPILER_EXTERNAL_TOOLCHAIN "${WARPLENS_ENV}")
unset(CMAKE_CXX_COMPILER_LAUNCHER)
