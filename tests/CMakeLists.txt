find_package(CUDAToolkit REQUIRED)
find_package(GTest REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(TIFF REQUIRED)

# Tests are long to compile and short to run, so they are barely optimised.
function(warplens_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "PROGRAM;EXCLUDE" "SOURCES;LIBRARIES;PRECOMPILE;LAUNCHER")
  add_executable(${name}-tests ${test_SOURCES})
  target_compile_options(${name}-tests PRIVATE -Og)
  target_link_libraries(${name}-tests PRIVATE ${test_LIBRARIES} GTest::gmock)
  target_compile_definitions(${name}-tests PRIVATE WARPLENS_SAMPLE_PROJECTS="${CMAKE_CURRENT_SOURCE_DIR}/projects")
  warplens_join_folders(${name}-tests)
  warplens_precompile(${name}-tests random gmock/gmock.h ${test_PRECOMPILE})
  add_test(NAME ${name} COMMAND ${test_LAUNCHER} $<TARGET_FILE:${name}-tests> --gtest_brief=1
    --gtest_filter=-${test_EXCLUDE})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  if(test_PROGRAM)
    target_compile_definitions(${name}-tests PRIVATE WARPLENS_PROGRAM="$<TARGET_FILE:${test_PROGRAM}>")
    # With add_dependencies, lint would build the whole program to precompile the tests' headers.
    set_target_properties(${name}-tests PROPERTIES LINK_DEPENDS $<TARGET_FILE:${test_PROGRAM}>)
  endif()
endfunction()

warplens_list_sources(sources shards)
warplens_test(shards SOURCES ${sources} LIBRARIES warplens_io GTest::gtest_main)
# Each of these files has helpers of its own, and is long enough to be compiled alone.
set_target_properties(shards-tests PROPERTIES UNITY_BUILD OFF)
# An empty part leaves elements unwritten, which fresh memory would hide as zeros.
set_tests_properties(shards PROPERTIES ENVIRONMENT MALLOC_PERTURB_=165)

warplens_list_sources(sources compute)
warplens_test(compute SOURCES ${sources} LIBRARIES warplens_compute CUDA::toolkit GTest::gtest_main)

add_library(app-test-main OBJECT support/main.cpp)
target_compile_options(app-test-main PRIVATE -Og)
target_link_libraries(app-test-main PUBLIC warplens_engine GTest::gtest)

add_executable(warplens-relay remote/relay.cpp)
target_link_libraries(warplens-relay PRIVATE warplens_remote)
set(with_server "${CMAKE_CURRENT_SOURCE_DIR}/packaging/with_server" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

warplens_list_sources(sources analyses cli engine io model remote)
list(REMOVE_ITEM sources remote/relay.cpp)
warplens_test(app
  SOURCES ${sources}
  LIBRARIES app-test-main Parquet::parquet_shared HDF5::HDF5 PNG::PNG TIFF::TIFF
  PROGRAM warplens-cli
  EXCLUDE ShardedCommand.*
  PRECOMPILE nlohmann/json.hpp
  LAUNCHER ${with_server})

# The engine's library is for making test files and known answers. The window under test has its own engine.
set(drivers gui/main.cpp gui/user.cpp)
add_library(window-test-main OBJECT ${drivers})
target_compile_options(window-test-main PRIVATE -Og)
target_link_libraries(window-test-main PUBLIC warplens_gui warplens_engine Qt6::Test GTest::gtest)
set(on_display "${CMAKE_CURRENT_SOURCE_DIR}/packaging/on_display")

warplens_list_sources(sources gui widgets)
list(REMOVE_ITEM sources ${drivers})
warplens_test(window
  SOURCES ${sources}
  LIBRARIES window-test-main
  PROGRAM warplens
  EXCLUDE OnShards.*
  PRECOMPILE QTest nlohmann/json.hpp qcustomplot.h
  LAUNCHER ${with_server} ${on_display})
# The same tests again, with the engine behind ssh.
add_test(NAME window-over-ssh COMMAND ${with_server} ${on_display} $<TARGET_FILE:window-tests> --gtest_brief=1 --gtest_filter=-Remote*:OnShards.*)
set_tests_properties(window-over-ssh PROPERTIES ENVIRONMENT WARPLENS_TEST_HOST=here)
set_tests_properties(window window-over-ssh PROPERTIES TIMEOUT 1200)
set_property(TARGET app-tests window-tests APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:warplens-relay>)
set_property(TARGET window-tests APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:warplens-cli>)

set(with_hosts "${CMAKE_CURRENT_SOURCE_DIR}/packaging/with_hosts")
add_test(NAME command-on-shards COMMAND ${with_hosts} $<TARGET_FILE:app-tests> --gtest_brief=1 --gtest_filter=ShardedCommand.*)
add_test(NAME faults-on-shards COMMAND ${with_hosts} ${on_display} $<TARGET_FILE:window-tests> --gtest_brief=1 --gtest_filter=OnShards.*)
# The window's tests once more, but for those that stop, replace or move the engine.
add_test(NAME window-on-shards COMMAND ${with_hosts} ${on_display} $<TARGET_FILE:window-tests> --gtest_brief=1
  --gtest_filter=-Remote*:OnShards.*:Faults.*:Program.*)
set_tests_properties(window-on-shards PROPERTIES ENVIRONMENT WARPLENS_TEST_SHARDS=3)
set_tests_properties(command-on-shards faults-on-shards window-on-shards PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200)

warplens_test(stress
  SOURCES stress/random_user.cpp stress/window_stress_test.cpp
  LIBRARIES window-test-main
  LAUNCHER ${on_display})

warplens_test(threads SOURCES threads/threads_test.cpp LIBRARIES app-test-main warplens_jobs TBB::tbb)
set_property(TARGET app-tests threads-tests APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:warplens-engine>)

# These are only compiled here, so that they keep up with the code; ./dev fuzz links them.
add_library(fuzz-parsers OBJECT fuzz/messages.cpp fuzz/parsers.cpp)
set_target_properties(fuzz-parsers PROPERTIES UNITY_BUILD OFF)
target_compile_options(fuzz-parsers PRIVATE -O0)
target_link_libraries(fuzz-parsers PRIVATE warplens_compute warplens_remote Arrow::arrow_shared)

add_test(NAME manual COMMAND ${with_server} ${on_display} "${CMAKE_CURRENT_SOURCE_DIR}/packaging/manual_test" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_test(NAME layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging/layers_test" $<TARGET_FILE:warplens>)
add_test(NAME install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging/install_test" "${PROJECT_BINARY_DIR}"
  -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}")

set_tests_properties(install PROPERTIES ENVIRONMENT "CMAKE=${CMAKE_COMMAND}" SKIP_RETURN_CODE 77)

# The test above builds it as its own project. This gives lint its flags.
add_library(compute-example OBJECT EXCLUDE_FROM_ALL ../examples/compute/example.cpp)
target_link_libraries(compute-example PRIVATE warplens_compute)

add_subdirectory(benchmarks)
