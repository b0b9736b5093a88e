# Defines WarpLens::compute.
if(NOT TARGET WarpLens::compute)
  include("${CMAKE_CURRENT_LIST_DIR}/WarpLensTargets.cmake")

  # The library needs the C++ runtime of GCC 14. Other compilers' programs take the copy that comes with it.
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14)
    get_filename_component(_warplens_runtime "${CMAKE_CURRENT_LIST_DIR}/../../warplens/libstdc++.so.6" ABSOLUTE)
    target_link_libraries(WarpLens::compute INTERFACE "${_warplens_runtime}")
    unset(_warplens_runtime)
  endif()
endif()
