# The window is built with the descriptors of the analyses, so that its menus and forms need no running engine.
set(catalogue "${CMAKE_CURRENT_BINARY_DIR}/catalogue")
add_custom_command(OUTPUT "${catalogue}" DEPENDS warplens-engine
  COMMAND warplens-engine --write-catalogue "${catalogue}.new"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${catalogue}.new" "${catalogue}")
set_source_files_properties("${catalogue}" PROPERTIES QT_RESOURCE_ALIAS catalogue)
add_library(warplens_catalogue STATIC)
qt_add_resources(warplens_catalogue catalogue PREFIX / FILES "${catalogue}")
target_link_libraries(warplens_catalogue PRIVATE Qt6::Core)

# It is apart from the window, so that ThreadSanitizer can check it without the widgets.
warplens_list_sources(jobs jobs)
add_library(warplens_jobs STATIC ${jobs})
set_target_properties(warplens_jobs PROPERTIES AUTOMOC ON)
target_link_libraries(warplens_jobs PUBLIC warplens_remote Qt6::Gui)
warplens_join_folders(warplens_jobs)

# It is a library, so that the tests drive the very window that the program shows.
warplens_list_sources(sources)
list(REMOVE_ITEM sources ${jobs} main.cpp)
add_library(warplens_gui STATIC ${sources})
set_target_properties(warplens_gui PROPERTIES AUTOMOC ON)
target_compile_definitions(warplens_gui PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
# The catalogue is linked as a file. As a target, it would make every user of the window wait for the engine to compile.
target_link_libraries(warplens_gui PUBLIC $<TARGET_FILE:warplens_catalogue> warplens_jobs warplens_widgets)
warplens_join_folders(warplens_gui)
target_precompile_headers(warplens_gui REUSE_FROM warplens_widgets)

file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/images/*.png")
qt_add_resources(warplens_gui manual
  PREFIX /manual BASE "${PROJECT_SOURCE_DIR}" FILES "${PROJECT_SOURCE_DIR}/README.md" ${manual})

add_executable(warplens main.cpp)
target_link_libraries(warplens PRIVATE warplens_gui)
set_target_properties(warplens PROPERTIES LINK_DEPENDS $<TARGET_FILE:warplens-askpass>)
target_precompile_headers(warplens REUSE_FROM warplens_widgets)
