find_package(CLI11 REQUIRED)

warplens_list_sources(sources)
list(REMOVE_ITEM sources main.cpp)
add_library(warplens_cli STATIC ${sources})
target_compile_definitions(warplens_cli PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplens_cli PUBLIC warplens_engine PRIVATE CLI11::CLI11)
warplens_join_folders(warplens_cli)

add_executable(warplens-cli main.cpp)
target_link_libraries(warplens-cli PRIVATE warplens_cli)
