find_package(OpenGL REQUIRED COMPONENTS GLX)
find_package(X11 REQUIRED)
find_package(VTK 9.4 REQUIRED COMPONENTS RenderingOpenGL2 RenderingVolumeOpenGL2)

warplens_list_sources(sources)
add_library(warplens_widgets STATIC ${sources})
set_target_properties(warplens_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(warplens_widgets PUBLIC warplens_model qcustomplot Qt6::Widgets Qt6::Svg ${VTK_LIBRARIES})
target_link_libraries(warplens_widgets PRIVATE OpenGL::GLX X11::X11)
warplens_join_folders(warplens_widgets)
warplens_precompile(warplens_widgets qcustomplot.h nlohmann/json.hpp)  # The window reuses this.

file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(warplens_widgets resources
  PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${icons} "${PROJECT_SOURCE_DIR}/resources/style.qss")
