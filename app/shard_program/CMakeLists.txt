find_library(MPICH_LIBRARY mpi REQUIRED)

add_library(warplens_mpi STATIC mpi_communicator.cpp mpi_session.cpp)
target_link_libraries(warplens_mpi PUBLIC warplens_serving PRIVATE ${MPICH_LIBRARY})
target_compile_definitions(warplens_mpi PRIVATE MPICH_SKIP_MPICXX)

# It is a program of its own, so that MPI is not even loaded unless there are shards.
add_executable(warplens-shard main.cpp)
target_link_libraries(warplens-shard PRIVATE warplens_mpi)
set_target_properties(warplens-shard PROPERTIES BUILD_RPATH "$ORIGIN")
add_dependencies(warplens-engine warplens-shard)

# The engine looks for its launcher in mpi/bin.
file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mpi/bin")
foreach(program mpiexec hydra_pmi_proxy)
  file(CREATE_LINK "${WARPLENS_ENV}/bin/${program}" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mpi/bin/${program}" SYMBOLIC)
endforeach()
