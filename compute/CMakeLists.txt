find_package(CUDAToolkit REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_path(BOOST_HEADERS boost/unordered/unordered_flat_map.hpp REQUIRED)

warplens_list_sources(sources)
# Shared, so that the programs have one copy of the kernels, and other projects need no CUDA to link to it.
add_library(warplens_compute SHARED ${sources} $<TARGET_OBJECTS:warplens_base>)
# Nothing reads errno or the floating-point flags, and keeping them would bar vectors from many loops.
target_compile_options(warplens_compute PRIVATE "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:Release>>:-O3;-fno-math-errno;-fno-trapping-math>")
target_include_directories(warplens_compute SYSTEM PRIVATE ${BOOST_HEADERS})
# The static runtime finds the driver when it runs, so the programs also start where there is none.
target_link_libraries(warplens_compute
  PUBLIC $<BUILD_LOCAL_INTERFACE:warplens_base>
  PRIVATE CUDA::cudart_static hwy::hwy TBB::tbb ${CMAKE_DL_LIBS})
# Or a program's own copy of an inline function, perhaps compiled to round otherwise, would take the place of this one.
target_link_options(warplens_compute PRIVATE "$<HOST_LINK:LINKER:-Bsymbolic-functions>")
set_target_properties(warplens_compute PROPERTIES
  EXPORT_NAME compute SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(warplens_compute PUBLIC cxx_std_20)
warplens_join_folders(warplens_compute)
warplens_precompile(warplens_compute)
set_source_files_properties(kmeans/simd/leaders.cpp neighbors/simd/shortlist.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# These are installed. Only the names that docs/library.md and examples/compute show must stay as they are.
target_sources(warplens_compute
  PUBLIC FILE_SET umbrella TYPE HEADERS BASE_DIRS include FILES include/warplens/compute.hpp
  PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}" FILES
    ../base/bins.hpp
    ../base/error.hpp
    ../base/geometry.hpp
    ../base/interval.hpp
    ../base/kinds.hpp
    ../base/portable.hpp
    ../base/scalar_type.hpp
    backend/executor.hpp
    backend/gpu.hpp
    backend/gpu_memory.hpp
    backend/transfer.hpp
    components/clean_up.hpp
    core/array.hpp
    core/batch.hpp
    core/buffer.hpp
    core/dataset.hpp
    core/dictionary.hpp
    core/selection.hpp
    core/surface.hpp
    core/table.hpp
    core/volume.hpp
    dedup/dedup.hpp
    filter/filter.hpp
    generate/generate.hpp
    hdbscan/hdbscan.hpp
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
    shards/communicator.hpp
    shards/packing.hpp
    shards/partition.hpp
    shards/shards.hpp
    summary/quantiles.hpp
    summary/spread.hpp
    summary/summary.hpp
    surface/surface.hpp
    text/encode.hpp
    umap/umap.hpp)
