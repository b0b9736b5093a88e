# warplens_precompile(TARGET [HEADER...]): precompiles those and the heavy standard headers. Parsing them is
# most of the time of a build and of clang-tidy. The project's own headers change too often to be named here.
function(warplens_precompile target)
  foreach(header algorithm chrono filesystem format functional map memory mutex stop_token variant ${ARGN})
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
  endforeach()
endfunction()
