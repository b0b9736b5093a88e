# Parsing the libraries' headers and instantiating their templates is most of the time of a build.

# warplens_precompile(TARGET [HEADER...]): precompiles those and the heavy standard headers. The project's own
# headers change too often to be named here.
function(warplens_precompile target)
  foreach(header algorithm chrono filesystem format functional map memory mutex stop_token variant ${ARGN})
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
  endforeach()
endfunction()

# warplens_join_folders(TARGET): with CMAKE_UNITY_BUILD, compiles the C++ files of each folder as one.
function(warplens_join_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "^[a-z_/]+\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}_" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# warplens_list_sources(VARIABLE [FOLDER...]): lists the sources under this folder, or under those, so that a new file
# needs no line in a list.
function(warplens_list_sources variable)
  set(folders ${ARGN})
  if(NOT folders)
    set(folders .)
  endif()
  list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE host)
  list(TRANSFORM folders APPEND /*.cu OUTPUT_VARIABLE device)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${host} ${device})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
