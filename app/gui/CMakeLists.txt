# Apart from the window, so that ThreadSanitizer can check it without the widgets.
add_library(warplens_jobs STATIC jobs/channel.cpp jobs/jobs.cpp jobs/waiting.cpp jobs/worker.cpp)
set_target_properties(warplens_jobs PROPERTIES AUTOMOC ON)
target_link_libraries(warplens_jobs PUBLIC warplens_project Qt6::Gui)
warplens_join_folders(warplens_jobs)

# A library, so that the tests drive the very window that the program shows.
add_library(warplens_gui STATIC
  application.cpp
  details/cluster_pages.cpp
  details/detail_page.cpp
  details/details_panel.cpp
  details/pages_panel.cpp
  details/result_pages.cpp
  details/rows_page.cpp
  details/summary_page.cpp
  details/sweep_page.cpp
  figures/drawing_wait.cpp
  figures/figure_dialog.cpp
  figures/report.cpp
  figures/save_figure.cpp
  figures/save_report.cpp
  form/choice_editors.cpp
  form/field_editor.cpp
  form/numbers_editor.cpp
  form/parameter_form.cpp
  form/text_editors.cpp
  help/about_dialog.cpp
  help/manual_window.cpp
  import/column_picker.cpp
  import/import_dialog.cpp
  import/opener.cpp
  import/preview_pane.cpp
  projects/autosave.cpp
  projects/project_keeper.cpp
  projects/source_finder.cpp
  reopen.cpp
  shell/analysis_panel.cpp
  shell/column_items.cpp
  shell/data_list.cpp
  shell/export_dialogs.cpp
  shell/figure_list.cpp
  shell/file_dialogs.cpp
  shell/iteration_buttons.cpp
  shell/main_window.cpp
  shell/menus.cpp
  shell/pictures.cpp
  shell/samples.cpp
  shell/settings.cpp
  shell/status_bar.cpp
  shell/step_page.cpp
  shell/welcome_page.cpp
  views/data_tab.cpp
  views/group_legend.cpp
  views/histogram_panel.cpp
  views/scatter_panel.cpp
  views/scatter_query.cpp
  views/selection_bar.cpp
  views/selector.cpp
  views/table_tab.cpp
  volume/display_bar.cpp
  volume/display_feed.cpp
  volume/fraction_page.cpp
  volume/object_link.cpp
  volume/objects_tab.cpp
  volume/paint_keys.cpp
  volume/scene_panel.cpp
  volume/slice_panel.cpp
  volume/threshold_panel.cpp
  volume/volume_details.cpp
  volume/volume_display.cpp
  volume/volume_panel.cpp
  volume/volume_tab.cpp
  work/gestures.cpp
  work/live_step.cpp
  work/live_table.cpp
  work/outputs.cpp
  work/session.cpp
  work/session_history.cpp
  work/session_saving.cpp
  work/session_sources.cpp
  work/session_volumes.cpp
  work/survey.cpp
)
set_target_properties(warplens_gui PROPERTIES AUTOMOC ON)
target_compile_definitions(warplens_gui PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplens_gui PUBLIC warplens_jobs warplens_widgets)
warplens_join_folders(warplens_gui)
target_precompile_headers(warplens_gui REUSE_FROM warplens_widgets)

file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/images/*.png")
qt_add_resources(warplens_gui manual
  PREFIX /manual BASE "${PROJECT_SOURCE_DIR}" FILES "${PROJECT_SOURCE_DIR}/README.md" ${manual})

add_executable(warplens main.cpp)
target_link_libraries(warplens PRIVATE warplens_gui)
target_precompile_headers(warplens REUSE_FROM warplens_widgets)
