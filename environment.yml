# The build environment that ./dev creates in .deps/env.
channels: [conda-forge]
dependencies:
  - gxx_linux-64=14
  - cmake
  - ninja
  - ccache
  - clang-tools=22     # pinned: another release formats and warns differently
  - clang=22           # the built-in headers that clang-tidy needs
  - mold
  - shellcheck
  - python             # runs the result checks in .ci/run
  - ruff
  - mypy
  - cuda-version=13.0
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cudart-static
  - libcurand-dev
  - qt6-main=6
  - vtk=9.7            # vtk-base alone lacks a library that VTK's CMake package names
  - libarrow=25
  - libarrow-compute
  - libparquet
  - libitk-devel=5.4
  - tbb-devel
  - libhwy
  - libiconv
  - libboost-headers
  - cli11
  - nlohmann_json
  - gtest
  - gmock
  # Headers that the CMake packages of Qt, VTK and ITK look for
  - libgl-devel
  - libopengl-devel
  - eigen
  - expat
  - liblzma-devel
  - zlib
