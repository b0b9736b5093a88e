find_package(nlohmann_json REQUIRED)

add_library(warplens_project STATIC
  analyses/centers.cpp
  analyses/clustering.cpp
  analyses/components.cpp
  analyses/dedup.cpp
  analyses/derive.cpp
  analyses/histogram.cpp
  analyses/hysteresis.cpp
  analyses/info.cpp
  analyses/kmeans.cpp
  analyses/match.cpp
  analyses/numbering.cpp
  analyses/pca.cpp
  analyses/phases.cpp
  analyses/prepare.cpp
  analyses/segmenting.cpp
  analyses/shrink.cpp
  analyses/sort.cpp
  analyses/summary.cpp
  analyses/sweep.cpp
  analyses/thresholds.cpp
  backend_choice.cpp
  catalogue.cpp
  columns.cpp
  conditions.cpp
  crop_box.cpp
  devices.cpp
  document.cpp
  evaluator.cpp
  field.cpp
  file_fields.cpp
  file_source.cpp
  fit_thresholds.cpp
  generated_source.cpp
  history.cpp
  pipeline.cpp
  positions.cpp
  reread.cpp
  result.cpp
  run_step.cpp
  saved/command.cpp
  saved/migrate.cpp
  saved/read_project.cpp
  saved/replay.cpp
  saved/replay_summary.cpp
  saved/write_project.cpp
  statistics.cpp
  step_inputs.cpp
  suggest_thresholds.cpp
  working_table.cpp
)
target_link_libraries(warplens_project PUBLIC warplens_compute warplens_io nlohmann_json::nlohmann_json)
warplens_join_folders(warplens_project)
warplens_precompile(warplens_project nlohmann/json.hpp)
