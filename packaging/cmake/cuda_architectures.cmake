# Every architecture costs a full compile, so a machine with a GPU builds for that one alone.
# The CUDAARCHS environment variable or -DCMAKE_CUDA_ARCHITECTURES overrides the choice.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capabilities ERROR_QUIET)
  if(capabilities MATCHES "^([0-9]+)\\.([0-9])" AND "${CMAKE_MATCH_1}${CMAKE_MATCH_2}" GREATER_EQUAL 75)
    set(architectures "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
  else()
    # PTX for the oldest supported card runs on every later one.
    set(architectures "75-virtual;90-real")
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "CUDA architectures")
endif()
