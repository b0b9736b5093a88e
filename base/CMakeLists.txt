# The compute library and the window each have their own copy of this, so that the window needs no CUDA.
warplens_list_sources(sources)
add_library(warplens_base STATIC ${sources})
target_link_libraries(warplens_base PUBLIC warplens_options)
warplens_join_folders(warplens_base)
