find_package(zstd REQUIRED)

# Two programs can talk only if they were built from the same sources, so a hash of those names the build.
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/app/*.?pp" "${PROJECT_SOURCE_DIR}/base/*.?pp"
  "${PROJECT_SOURCE_DIR}/compute/*.?pp" "${PROJECT_SOURCE_DIR}/compute/*.cu" "${PROJECT_SOURCE_DIR}/compute/*.cuh")
list(FILTER engine_sources EXCLUDE REGEX "^app/gui/")
set(names "${CMAKE_CURRENT_BINARY_DIR}/engine_sources.txt")
file(CONFIGURE OUTPUT "${names}" CONTENT "${engine_sources}")
list(TRANSFORM engine_sources PREPEND "${PROJECT_SOURCE_DIR}/")
set(build_name "${CMAKE_CURRENT_BINARY_DIR}/build_name.cpp")
set(script "${PROJECT_SOURCE_DIR}/packaging/cmake/build_name.cmake")
add_custom_command(OUTPUT "${build_name}" DEPENDS "${script}" "${names}" ${engine_sources}
  COMMAND "${CMAKE_COMMAND}" "-DNAMES=${names}" "-DVERSION=${PROJECT_VERSION}" "-DOUTPUT=${build_name}" -P "${script}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

warplens_list_sources(sources link ssh files)
add_library(warplens_remote STATIC ${sources} "${build_name}")
target_link_libraries(warplens_remote PUBLIC warplens_model PRIVATE zstd::libzstd_shared)
warplens_join_folders(warplens_remote)
target_precompile_headers(warplens_remote REUSE_FROM warplens_model)

add_executable(warplens-askpass askpass_main.cpp)
target_link_libraries(warplens-askpass PRIVATE warplens_remote)
