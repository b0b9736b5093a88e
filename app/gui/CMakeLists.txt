# A library, so that the tests drive the very window that the program shows.
add_library(warplens_gui STATIC
  application.cpp
  shell/data_list.cpp
  shell/field_editor.cpp
  shell/file_dialogs.cpp
  shell/main_window.cpp
  shell/menus.cpp
  shell/parameter_form.cpp
  shell/pictures.cpp
  shell/samples.cpp
  shell/status_bar.cpp
  shell/step_page.cpp
  shell/welcome_page.cpp
  views/data_tab.cpp
  views/histogram_panel.cpp
  views/rows_panel.cpp
  views/scatter_panel.cpp
  views/scatter_query.cpp
  views/slice_panel.cpp
  views/table_tab.cpp
  views/volume_tab.cpp
  work/channel.cpp
  work/jobs.cpp
  work/session.cpp
)
set_target_properties(warplens_gui PROPERTIES AUTOMOC ON)
target_compile_definitions(warplens_gui PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplens_gui PUBLIC warplens_project warplens_widgets)
target_precompile_headers(warplens_gui REUSE_FROM warplens_widgets)

add_executable(warplens main.cpp)
target_link_libraries(warplens PRIVATE warplens_gui)
target_precompile_headers(warplens REUSE_FROM warplens_widgets)
