# It has the command line's code too, so that a server needs only this one program.
add_executable(warplens-engine main.cpp)
target_link_libraries(warplens-engine PRIVATE warplens_cli)
# A copy on a server has its libraries beside it.
set_target_properties(warplens-engine PROPERTIES BUILD_RPATH "$ORIGIN")
