# It has the command line's code too, so that a server needs no warplens-cli.
add_library(warplens_serving STATIC serving.cpp)
target_link_libraries(warplens_serving PUBLIC warplens_cli)

add_executable(warplens-engine launch_shards.cpp main.cpp pmi_server.cpp)
target_link_libraries(warplens-engine PRIVATE warplens_serving)
# A copy on a server has its libraries beside it.
set_target_properties(warplens-engine PROPERTIES BUILD_RPATH "$ORIGIN")
