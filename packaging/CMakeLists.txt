# An installation is the same tree under any prefix, and takes nothing but the C library from the system.
include(CMakePackageConfigHelpers)
set(app_id org.warplens.WarpLens)
set(private lib/warplens)
set(root "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}")

# INSTALL_RPATH would keep the build environment, which its compiler adds to every search path.
function(warplens_search_only target folder paths)
  install(CODE "file(RPATH_SET FILE \"${root}/${folder}/$<TARGET_FILE_NAME:${target}>\" NEW_RPATH \"${paths}\")")
endfunction()

# The programs live among their libraries, where Qt finds qt.conf.
function(warplens_install_program program)
  install(TARGETS ${program} RUNTIME DESTINATION ${private})
  warplens_search_only(${program} ${private} "$ORIGIN:$ORIGIN/..")
endfunction()

# A command is a program that bin has a link to.
function(warplens_install_command program)
  warplens_install_program(${program})
  file(CREATE_LINK ../${private}/${program} "${CMAKE_CURRENT_BINARY_DIR}/${program}" SYMBOLIC)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${program}" DESTINATION bin)
endfunction()

function(warplens_install_completion program)
  install(FILES completion/completion.bash DESTINATION share/bash-completion/completions RENAME ${program})
  install(FILES completion/${program}.fish DESTINATION share/fish/vendor_completions.d)
endfunction()

# Copies the libraries that the engine loads, and passes any arguments on.
function(warplens_bundle)
  install(CODE "
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
      \"${WARPLENS_ENV}/bin/python\" -B \"${CMAKE_CURRENT_SOURCE_DIR}/bundle\"
      --environment \"${WARPLENS_ENV}\" --strip \"${CMAKE_STRIP}\"
      --libraries \"${root}/${private}\"
      --notices \"${root}/share/doc/warplens/third-party\"
      \"$<TARGET_FILE:warplens-cli>\" \"$<TARGET_FILE:warplens-shard>\" ${ARGN})")
endfunction()

# The archive for servers has only this component.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME server)

warplens_install_command(warplens-cli)
# A window on another machine looks for the engine on the PATH.
warplens_install_command(warplens-engine)
warplens_install_program(warplens-shard)
warplens_install_program(warplens-askpass)
warplens_bundle()
warplens_install_completion(warplens-cli)
install(FILES completion/_warplens DESTINATION share/zsh/vendor-completions)

# Other CMake projects use these.
install(TARGETS warplens_compute EXPORT WarpLens
  LIBRARY DESTINATION lib
  FILE_SET umbrella DESTINATION include
  FILE_SET HEADERS DESTINATION include/warplens)
warplens_search_only(warplens_compute lib "$ORIGIN/warplens")
install(EXPORT WarpLens NAMESPACE WarpLens:: FILE WarpLensTargets.cmake DESTINATION lib/cmake/WarpLens)
write_basic_package_version_file(WarpLensConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/WarpLensConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/WarpLensConfigVersion.cmake"
  DESTINATION lib/cmake/WarpLens)

install(CODE "
  file(MAKE_DIRECTORY \"${root}/share/man/man1\")
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"$<TARGET_FILE:warplens-cli>\" --man-page
    COMMAND gzip -9n OUTPUT_FILE \"${root}/share/man/man1/warplens-cli.1.gz\")")
install(FILES ../README.md ../CHANGELOG.md ../LICENSE desktop/copyright DESTINATION share/doc/warplens)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/warplens)

# The other two packages have this component as well.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME window)

warplens_install_command(warplens)
install(FILES desktop/qt.conf DESTINATION ${private})
warplens_bundle("--window \"$<TARGET_FILE:warplens>\"")
warplens_install_completion(warplens)

configure_file(desktop/${app_id}.metainfo.xml ${app_id}.metainfo.xml @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${app_id}.metainfo.xml" DESTINATION share/metainfo)
install(FILES desktop/${app_id}.desktop DESTINATION share/applications)
install(FILES desktop/${app_id}.xml DESTINATION share/mime/packages)
install(FILES ../resources/icons/warplens.svg DESTINATION share/icons/hicolor/scalable/apps RENAME ${app_id}.svg)
install(CODE "
  execute_process(COMMAND_ERROR_IS_FATAL ANY INPUT_FILE \"${CMAKE_CURRENT_SOURCE_DIR}/desktop/warplens.1\"
    COMMAND gzip -9n OUTPUT_FILE \"${root}/share/man/man1/warplens.1.gz\")")

include(cmake/cpack.cmake)
