find_package(CUDAToolkit REQUIRED)
find_package(GTest REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(TIFF REQUIRED)

# Tests are long to compile and short to run, so they are barely optimised.
function(warplens_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "PROGRAM" "SOURCES;LIBRARIES;PRECOMPILE;LAUNCHER")
  add_executable(${name}-tests ${test_SOURCES})
  target_compile_options(${name}-tests PRIVATE -Og)
  target_link_libraries(${name}-tests PRIVATE ${test_LIBRARIES} GTest::gmock)
  target_compile_definitions(${name}-tests PRIVATE WARPLENS_SAMPLE_PROJECTS="${CMAKE_CURRENT_SOURCE_DIR}/projects")
  warplens_join_folders(${name}-tests)
  warplens_precompile(${name}-tests random gmock/gmock.h ${test_PRECOMPILE})
  add_test(NAME ${name} COMMAND ${test_LAUNCHER} $<TARGET_FILE:${name}-tests> --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  if(test_PROGRAM)
    target_compile_definitions(${name}-tests PRIVATE WARPLENS_PROGRAM="$<TARGET_FILE:${test_PROGRAM}>")
    # With add_dependencies, lint would build the whole program to precompile the tests' headers.
    set_target_properties(${name}-tests PROPERTIES LINK_DEPENDS $<TARGET_FILE:${test_PROGRAM}>)
  endif()
endfunction()

warplens_test(compute
  SOURCES
    compute/backend_test.cpp
    compute/cgroup_test.cpp
    compute/clusters_test.cpp
    compute/components_test.cpp
    compute/dedup_test.cpp
    compute/display_test.cpp
    compute/expression_test.cpp
    compute/filter_test.cpp
    compute/format_test.cpp
    compute/generate_test.cpp
    compute/groups_test.cpp
    compute/histogram_test.cpp
    compute/hysteresis_test.cpp
    compute/kmeans_step_test.cpp
    compute/kmeans_test.cpp
    compute/large_volume_test.cpp
    compute/match_test.cpp
    compute/memory_test.cpp
    compute/order_test.cpp
    compute/phases_test.cpp
    compute/reproducibility_test.cpp
    compute/reproducible_sum_test.cpp
    compute/rows_test.cpp
    compute/shrink_test.cpp
    compute/summary_test.cpp
    compute/surface_test.cpp
    compute/volume_views_test.cpp
    compute/vote_test.cpp
  LIBRARIES warplens_compute CUDA::toolkit GTest::gtest_main)

warplens_test(app
  SOURCES
    cli/cli_test.cpp
    cli/files_test.cpp
    cli/reference_test.cpp
    cli/replay_test.cpp
    cli/tables_test.cpp
    cli/volumes_test.cpp
    io/delta_test.cpp
    io/dicom_test.cpp
    io/feather_test.cpp
    io/files_test.cpp
    io/hdf5_test.cpp
    io/images_test.cpp
    io/large_text_test.cpp
    io/mapped_test.cpp
    io/parquet_test.cpp
    io/replace_file_test.cpp
    io/round_trip_test.cpp
    io/tables_test.cpp
    io/text_rows_test.cpp
    io/text_test.cpp
    io/tiff_test.cpp
    io/volumes_test.cpp
    io/xlsx_test.cpp
    project/backend_choice_test.cpp
    project/conditions_test.cpp
    project/evaluator_test.cpp
    project/field_test.cpp
    project/fit_thresholds_test.cpp
    project/history_test.cpp
    project/project_file_test.cpp
    project/working_table_test.cpp
  LIBRARIES warplens_project Parquet::parquet_shared HDF5::HDF5 PNG::PNG TIFF::TIFF GTest::gtest_main
  PROGRAM warplens-cli)

add_library(window-test-main OBJECT gui/main.cpp gui/user.cpp)
target_compile_options(window-test-main PRIVATE -Og)
target_link_libraries(window-test-main PUBLIC warplens_gui Qt6::Test GTest::gtest)
set(on_display xvfb-run --auto-servernum "--server-args=-screen 0 1920x1080x24")

warplens_test(window
  SOURCES
    gui/analyses_window_test.cpp
    gui/channel_test.cpp
    gui/faults_window_test.cpp
    gui/figures_window_test.cpp
    gui/help_window_test.cpp
    gui/import_window_test.cpp
    gui/objects_window_test.cpp
    gui/project_window_test.cpp
    gui/selection_window_test.cpp
    gui/shell_test.cpp
    gui/table_window_test.cpp
    gui/undo_window_test.cpp
    gui/views_window_test.cpp
    gui/volume_window_test.cpp
    gui/work_window_test.cpp
    widgets/grid_view_test.cpp
    widgets/rows_view_test.cpp
    widgets/scene_view_test.cpp
    widgets/slice_layout_test.cpp
  LIBRARIES window-test-main
  PROGRAM warplens
  PRECOMPILE QTest nlohmann/json.hpp qcustomplot.h
  LAUNCHER ${on_display})
set_property(TARGET window-tests APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:warplens-cli>)

warplens_test(stress
  SOURCES stress/random_user.cpp stress/window_stress_test.cpp
  LIBRARIES window-test-main
  LAUNCHER ${on_display})
set_tests_properties(window stress PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=1")

warplens_test(threads SOURCES threads/jobs_stress_test.cpp LIBRARIES warplens_jobs TBB::tbb GTest::gtest_main)

# Only compiled here, so that it keeps up with the readers; ./dev fuzz links it.
add_library(fuzz-parsers OBJECT fuzz/parsers.cpp)
target_compile_options(fuzz-parsers PRIVATE -O0)
target_link_libraries(fuzz-parsers PRIVATE warplens_compute Arrow::arrow_shared)

add_test(NAME manual COMMAND ${on_display} "${CMAKE_CURRENT_SOURCE_DIR}/packaging/manual_test" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_test(NAME install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging/install_test" "${PROJECT_BINARY_DIR}"
  -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}")
set_tests_properties(manual PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=xcb)
set_tests_properties(install PROPERTIES ENVIRONMENT "CMAKE=${CMAKE_COMMAND}" SKIP_RETURN_CODE 77)

# The test above builds it as its own project. This gives lint its flags.
add_library(compute-example OBJECT EXCLUDE_FROM_ALL ../examples/compute/example.cpp)
target_link_libraries(compute-example PRIVATE warplens_compute)

add_subdirectory(benchmarks)
