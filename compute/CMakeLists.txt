find_package(CUDAToolkit REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_path(BOOST_HEADERS boost/unordered/unordered_flat_map.hpp REQUIRED)

# Shared, so that the two programs have one copy of the kernels, and other projects need no CUDA to link to it.
add_library(warplens_compute SHARED
  backend/counting.cpp
  backend/cpu.cpp
  backend/executor.cpp
  backend/gpu.cu
  backend/gpu_memory.cu
  backend/gpu_search.cu
  backend/primitives.cpp
  backend/primitives.cu
  backend/quirks.cpp
  backend/sort_in_pieces.cpp
  backend/spill.cu
  backend/streaming.cpp
  backend/transfer.cpp
  components/clean_up.cpp
  components/components.cu
  components/measure.cpp
  core/cgroup.cpp
  core/format.cpp
  core/host_memory.cpp
  core/reclaimer.cpp
  core/table.cpp
  core/time_zone.cpp
  core/volume.cpp
  dedup/dedup.cpp
  dedup/dedup.cu
  dedup/ids.cpp
  dedup/sorted_pairs.cpp
  display/display.cu
  display/overlay.cpp
  display/reduced.cpp
  display/scatter.cpp
  display/slice.cpp
  display/volume_views.cu
  expression/call.cpp
  expression/evaluate.cpp
  expression/evaluate.cu
  expression/functions.cpp
  expression/program.cpp
  expression/syntax.cpp
  expression/tokens.cpp
  filter/crop.cpp
  filter/filter.cu
  filter/smooth.cpp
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
  hysteresis/hysteresis.cpp
  hysteresis/hysteresis.cu
  hysteresis/vote.cpp
  kmeans/assign.cpp
  kmeans/float64.cu
  kmeans/float64_lloyd.cpp
  kmeans/kmeans.cpp
  kmeans/kmeans.cu
  kmeans/lloyd.cpp
  kmeans/means.cpp
  kmeans/pca.cpp
  kmeans/points.cpp
  kmeans/renumber.cpp
  kmeans/review.cu
  kmeans/seeding.cpp
  kmeans/seeding.cu
  kmeans/shortlist.cu
  kmeans/silhouette.cpp
  kmeans/simd/leaders.cpp
  kmeans/step.cpp
  kmeans/step.cu
  masks/connect.cpp
  masks/mask.cpp
  masks/masks.cu
  match/match.cpp
  match/match.cu
  phases/otsu.cpp
  phases/phases.cpp
  phases/phases.cu
  rows/gather.cpp
  rows/gather.cu
  rows/order.cpp
  shrink/shrink.cpp
  shrink/shrink.cu
  summary/fingerprint.cpp
  summary/outliers.cpp
  summary/quantiles.cpp
  summary/spread.cpp
  summary/summary.cpp
  summary/summary.cu
  surface/cases.cpp
  surface/surface.cpp
  surface/surface.cu
  text/encode.cpp
)
target_compile_options(warplens_compute PRIVATE "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:Release>>:-O3;-fno-math-errno>")
target_include_directories(warplens_compute SYSTEM PRIVATE ${BOOST_HEADERS})
# The static runtime finds the driver when it runs, so the programs also start where there is none.
target_link_libraries(warplens_compute
  PUBLIC $<BUILD_LOCAL_INTERFACE:warplens_options>
  PRIVATE CUDA::cudart_static hwy::hwy TBB::tbb ${CMAKE_DL_LIBS})
# Or a program's own copy of an inline function, perhaps compiled to round otherwise, would take the place of this one.
target_link_options(warplens_compute PRIVATE "$<HOST_LINK:LINKER:-Bsymbolic-functions>")
set_target_properties(warplens_compute PROPERTIES
  EXPORT_NAME compute SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(warplens_compute PUBLIC cxx_std_20)
warplens_join_folders(warplens_compute)
warplens_precompile(warplens_compute)
set_source_files_properties(kmeans/simd/leaders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# These are installed, so programs written against them must keep compiling: add to them, and change nothing.
target_sources(warplens_compute
  PUBLIC FILE_SET umbrella TYPE HEADERS BASE_DIRS include FILES include/warplens/compute.hpp
  PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}" FILES
    backend/executor.hpp
    backend/gpu.hpp
    backend/gpu_memory.hpp
    backend/transfer.hpp
    components/clean_up.hpp
    core/array.hpp
    core/batch.hpp
    core/buffer.hpp
    core/dataset.hpp
    core/error.hpp
    core/interval.hpp
    core/portable.hpp
    core/scalar_type.hpp
    core/selection.hpp
    core/surface.hpp
    core/table.hpp
    core/volume.hpp
    dedup/dedup.hpp
    filter/filter.hpp
    generate/generate.hpp
    histogram/histogram.hpp
    hysteresis/hysteresis.hpp
    kmeans/assign.hpp
    kmeans/kmeans.hpp
    kmeans/pca.hpp
    kmeans/silhouette.hpp
    masks/bit_mask.hpp
    masks/mask.hpp
    match/match.hpp
    phases/otsu.hpp
    rows/gather.hpp
    rows/order.hpp
    summary/quantiles.hpp
    summary/spread.hpp
    summary/summary.hpp
    surface/surface.hpp
    text/encode.hpp)
