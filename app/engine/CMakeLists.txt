warplens_list_sources(sources)
list(REMOVE_ITEM sources server/main.cpp)
add_library(warplens_engine STATIC ${sources})
target_link_libraries(warplens_engine PUBLIC warplens_analyses)
warplens_join_folders(warplens_engine)
target_precompile_headers(warplens_engine REUSE_FROM warplens_model)

add_executable(warplens-engine server/main.cpp)
target_link_libraries(warplens-engine PRIVATE warplens_engine)
