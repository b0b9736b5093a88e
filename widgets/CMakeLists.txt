find_package(VTK 9.4 REQUIRED COMPONENTS RenderingOpenGL2 RenderingVolumeOpenGL2)

add_library(warplens_widgets STATIC
  chrome/banner.cpp
  chrome/colors.cpp
  chrome/figure_stage.cpp
  chrome/legend.cpp
  chrome/markdown_view.cpp
  chrome/theme.cpp
  chrome/view_grid.cpp
  chrome/view_panel.cpp
  forms/bit_pad.cpp
  forms/checklist.cpp
  forms/expression_edit.cpp
  forms/number_edit.cpp
  plots/axis.cpp
  plots/brush.cpp
  plots/curve_plot.cpp
  plots/density_image.cpp
  plots/histogram_plot.cpp
  plots/plot.cpp
  plots/scatter_plot.cpp
  plots/threshold_plot.cpp
  table/bits_delegate.cpp
  table/chosen_rows.cpp
  table/column_delegate.cpp
  table/grid_view.cpp
  table/page_model.cpp
  table/rows_view.cpp
  volume/annotations.cpp
  volume/crop_handles.cpp
  volume/scan_view.cpp
  volume/scene_camera.cpp
  volume/scene_canvas.cpp
  volume/scene_model.cpp
  volume/scene_view.cpp
  volume/slice_image.cpp
  volume/slice_layout.cpp
  volume/slice_view.cpp
)
set_target_properties(warplens_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(warplens_widgets PUBLIC warplens_compute qcustomplot Qt6::Widgets Qt6::Svg ${VTK_LIBRARIES})
warplens_join_folders(warplens_widgets)
warplens_precompile(warplens_widgets qcustomplot.h nlohmann/json.hpp)  # The window reuses this.

file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(warplens_widgets resources
  PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${icons} "${PROJECT_SOURCE_DIR}/resources/style.qss")
