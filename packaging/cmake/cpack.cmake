set(CPACK_GENERATOR TXZ DEB)
set(CPACK_PACKAGE_NAME warplens)
set(CPACK_PACKAGE_FILE_NAME warplens-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_CONTACT "WarpLens <warplens@localhost>" CACHE STRING "Who maintains the Debian package")
set(CPACK_PACKAGE_DESCRIPTION
  "Clean, group, chart and cluster a table, or segment and measure a 3D scan,
without writing code. The results follow the mouse, and are computed from every
row and voxel. With no NVIDIA GPU, the same analyses run on the CPU.")
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE amd64)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
# Only what every desktop has: the C library, fonts, keyboard layouts and compose tables.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34), fontconfig-config, xkb-data, libx11-data")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libglx-mesa0, libegl-mesa0, openssh-client, shared-mime-info")

include(CPack)

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/CPackServerConfig.cmake" @ONLY CONTENT [[
include("@PROJECT_BINARY_DIR@/CPackConfig.cmake")
set(CPACK_GENERATOR TXZ)
set(CPACK_PACKAGE_FILE_NAME warplens-server-@PROJECT_VERSION@-linux-x86_64)
set(CPACK_INSTALL_CMAKE_PROJECTS "@PROJECT_BINARY_DIR@" WarpLens server /)
]])
