set(CPACK_GENERATOR TXZ DEB)
set(CPACK_PACKAGE_NAME warplens)
set(CPACK_PACKAGE_FILE_NAME warplens-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_CONTACT "WarpLens <warplens@localhost>" CACHE STRING "Who maintains the Debian package")
set(CPACK_PACKAGE_DESCRIPTION
  "Histograms, k-means, pair dedup and hysteresis segmentation that follow the
mouse, computed from every row and voxel. With no NVIDIA GPU, the same analyses
run on the CPU.")
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE amd64)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
# Only what every desktop has: the C library, fonts, keyboard layouts, compose tables and an OpenGL driver.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34), fontconfig-config, xkb-data, libx11-data, libglx-mesa0")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, openssh-client, shared-mime-info")

include(CPack)
