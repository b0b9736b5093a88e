find_package(nlohmann_json REQUIRED GLOBAL)
find_path(BOOST_HEADERS boost/pfr/core.hpp REQUIRED)

warplens_list_sources(sources)
add_library(warplens_model STATIC ${sources})
target_include_directories(warplens_model SYSTEM PRIVATE ${BOOST_HEADERS})
target_link_libraries(warplens_model PUBLIC warplens_io_basics nlohmann_json::nlohmann_json)
warplens_join_folders(warplens_model)
warplens_precompile(warplens_model nlohmann/json.hpp)
