find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(warplens-bench
  compute/counting.cpp
  compute/dedup.cpp
  compute/kmeans.cpp
  compute/main.cpp
  compute/neighbors.cpp
  compute/relations.cpp
  compute/rows.cpp
  compute/streamed.cpp
  compute/sums.cpp
  compute/tables.cpp
  compute/volumes.cpp)
target_link_libraries(warplens-bench PRIVATE warplens_compute CLI11::CLI11 nlohmann_json::nlohmann_json CUDA::toolkit)
warplens_join_folders(warplens-bench)
# Only the answers count here, never the times.
add_test(NAME benchmark-answers COMMAND warplens-bench --scale 0.002 --runs 1)
add_test(NAME streamed-answers COMMAND warplens-bench --streamed --scale 0.002 --runs 1)

add_executable(warplens-window-bench window/main.cpp window/scenes.cpp window/starts.cpp window/watch.cpp)
target_link_libraries(warplens-window-bench PRIVATE warplens_gui warplens_engine Qt6::Test)
warplens_join_folders(warplens-window-bench)

add_executable(warplens-load-bench loading/main.cpp)
target_link_libraries(warplens-load-bench PRIVATE warplens_io nlohmann_json::nlohmann_json)

add_executable(warplens-shard-bench shards/main.cpp)
target_link_libraries(warplens-shard-bench PRIVATE warplens_mpi CLI11::CLI11)

# Thrust's sorts are slow to compile, and only a comparison needs them.
add_executable(warplens-stock-bench EXCLUDE_FROM_ALL peers/stock.cu)
target_link_libraries(warplens-stock-bench PRIVATE warplens_compute CUDA::cudart_static)

add_custom_target(benchmarks)
add_dependencies(benchmarks warplens warplens-cli warplens-engine warplens-relay
  warplens-bench warplens-load-bench warplens-shard-bench warplens-stock-bench warplens-window-bench)
