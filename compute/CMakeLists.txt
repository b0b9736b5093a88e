find_package(CUDAToolkit REQUIRED)
find_package(TBB REQUIRED)

add_library(warplens_compute STATIC
  backend/cpu.cpp
  backend/executor.cpp
  backend/gpu.cu
  backend/primitives.cpp
  backend/primitives.cu
  backend/transfer.cpp
  core/buffer.cpp
  core/format.cpp
  core/table.cpp
  dedup/dedup.cpp
  dedup/dedup.cu
  dedup/ids.cpp
  display/display.cu
  display/scatter.cpp
  display/slice.cpp
  expression/call.cpp
  expression/evaluate.cpp
  expression/evaluate.cu
  expression/functions.cpp
  expression/program.cpp
  expression/syntax.cpp
  expression/tokens.cpp
  generate/generate.cu
  generate/tables.cpp
  generate/volumes.cpp
  groups/groups.cpp
  groups/groups.cu
  groups/split.cpp
  histogram/binning.cpp
  histogram/histogram.cpp
  histogram/histogram.cu
  histogram/normalize.cpp
  hysteresis/connect.cpp
  hysteresis/hysteresis.cpp
  hysteresis/hysteresis.cu
  hysteresis/suggest.cpp
  kmeans/assign.cpp
  kmeans/kmeans.cpp
  kmeans/kmeans.cu
  kmeans/lloyd.cpp
  kmeans/means.cpp
  kmeans/pca.cpp
  kmeans/points.cpp
  kmeans/review.cu
  kmeans/seeding.cpp
  kmeans/silhouette.cpp
  kmeans/step.cpp
  match/match.cpp
  match/match.cu
  rows/gather.cpp
  rows/gather.cu
  rows/order.cpp
  shrink/shrink.cpp
  shrink/shrink.cu
  summary/quantiles.cpp
  summary/spread.cpp
  summary/summary.cpp
  summary/summary.cu
  text/encode.cpp
)
target_compile_options(warplens_compute PRIVATE "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:Release>>:-O3;-fno-math-errno>")
# The static runtime finds the driver when it runs, so the programs also start where there is none.
target_link_libraries(warplens_compute PUBLIC warplens_options PRIVATE CUDA::cudart_static TBB::tbb)
warplens_join_folders(warplens_compute)
warplens_precompile(warplens_compute)
