find_package(nlohmann_json REQUIRED)

add_library(warplens_project STATIC
  analyses/dedup.cpp
  analyses/histogram.cpp
  analyses/hysteresis.cpp
  analyses/info.cpp
  analyses/kmeans.cpp
  backend_choice.cpp
  catalogue.cpp
  columns.cpp
  evaluator.cpp
  field.cpp
  file_source.cpp
  generated_source.cpp
  positions.cpp
  result.cpp
  worker.cpp
)
target_link_libraries(warplens_project PUBLIC warplens_compute warplens_io nlohmann_json::nlohmann_json)
warplens_precompile(warplens_project nlohmann/json.hpp)
