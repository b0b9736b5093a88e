find_library(MPICH_LIBRARY mpi REQUIRED)

# It is a program of its own, so that MPI is not even loaded unless there are shards.
warplens_list_sources(sources)
add_executable(warplens-shard ${sources})
target_link_libraries(warplens-shard PRIVATE warplens_serving ${MPICH_LIBRARY})
target_compile_definitions(warplens-shard PRIVATE MPICH_SKIP_MPICXX)
set_target_properties(warplens-shard PROPERTIES BUILD_RPATH "$ORIGIN")
add_dependencies(warplens-engine warplens-shard)

# The engine looks for its launcher in mpi/bin.
file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mpi/bin")
foreach(program mpiexec hydra_pmi_proxy)
  file(CREATE_LINK "${WARPLENS_ENV}/bin/${program}" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mpi/bin/${program}" SYMBOLIC)
endforeach()
