find_package(CLI11 REQUIRED)

add_executable(warplens-cli
  analyse.cpp
  arguments.cpp
  completion.cpp
  devices.cpp
  main.cpp
  man_page.cpp
  replay.cpp
  runner.cpp
  terminal.cpp)
target_compile_definitions(warplens-cli PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplens-cli PRIVATE warplens_engine CLI11::CLI11)
warplens_join_folders(warplens-cli)
