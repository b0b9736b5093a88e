find_package(CLI11 REQUIRED)

add_executable(warplens-cli arguments.cpp main.cpp terminal.cpp)
target_compile_definitions(warplens-cli PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplens-cli PRIVATE warplens_project CLI11::CLI11)
