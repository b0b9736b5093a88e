# An installation is the same tree under any prefix, and takes nothing but the C library from the system.
include(CMakePackageConfigHelpers)
set(app_id org.warplens.WarpLens)
set(private lib/warplens)
set(root "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}")

# INSTALL_RPATH would keep the build environment, which its compiler adds to every search path.
function(warplens_search_only target folder paths)
  install(CODE "file(RPATH_SET FILE \"${root}/${folder}/$<TARGET_FILE_NAME:${target}>\" NEW_RPATH \"${paths}\")")
endfunction()

# The programs live among their libraries, where Qt finds qt.conf, and bin has links to them.
install(TARGETS warplens warplens-cli warplens-engine warplens-shard warplens-askpass RUNTIME DESTINATION ${private})
install(FILES desktop/qt.conf DESTINATION ${private})
warplens_search_only(warplens-askpass ${private} "$ORIGIN")
warplens_search_only(warplens-shard ${private} "$ORIGIN:$ORIGIN/..")
# A window on another machine looks for the engine on the PATH.
foreach(program warplens warplens-cli warplens-engine)
  warplens_search_only(${program} ${private} "$ORIGIN:$ORIGIN/..")
  file(CREATE_LINK ../${private}/${program} "${CMAKE_CURRENT_BINARY_DIR}/${program}" SYMBOLIC)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${program}" DESTINATION bin)
endforeach()
foreach(program warplens warplens-cli)
  install(FILES completion/completion.bash DESTINATION share/bash-completion/completions RENAME ${program})
  install(FILES completion/${program}.fish DESTINATION share/fish/vendor_completions.d)
endforeach()
install(FILES completion/_warplens DESTINATION share/zsh/vendor-completions)

install(CODE "
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    \"${WARPLENS_ENV}/bin/python\" -B \"${CMAKE_CURRENT_SOURCE_DIR}/bundle\"
    --environment \"${WARPLENS_ENV}\" --strip \"${CMAKE_STRIP}\"
    --libraries \"${root}/${private}\"
    --notices \"${root}/share/doc/warplens/third-party\"
    \"$<TARGET_FILE:warplens>\" \"$<TARGET_FILE:warplens-cli>\" \"$<TARGET_FILE:warplens-shard>\")")

# For other CMake projects
install(TARGETS warplens_compute EXPORT WarpLens
  LIBRARY DESTINATION lib
  FILE_SET umbrella DESTINATION include
  FILE_SET HEADERS DESTINATION include/warplens)
warplens_search_only(warplens_compute lib "$ORIGIN/warplens")
install(EXPORT WarpLens NAMESPACE WarpLens:: FILE WarpLensTargets.cmake DESTINATION lib/cmake/WarpLens)
write_basic_package_version_file(WarpLensConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/WarpLensConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/WarpLensConfigVersion.cmake"
  DESTINATION lib/cmake/WarpLens)

# For the desktop
configure_file(desktop/${app_id}.metainfo.xml ${app_id}.metainfo.xml @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${app_id}.metainfo.xml" DESTINATION share/metainfo)
install(FILES desktop/${app_id}.desktop DESTINATION share/applications)
install(FILES desktop/${app_id}.xml DESTINATION share/mime/packages)
install(FILES ../resources/icons/warplens.svg DESTINATION share/icons/hicolor/scalable/apps RENAME ${app_id}.svg)

# To read
install(CODE "
  set(man \"${root}/share/man/man1\")
  file(MAKE_DIRECTORY \"\${man}\")
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"$<TARGET_FILE:warplens-cli>\" --man-page
    COMMAND gzip -9n OUTPUT_FILE \"\${man}/warplens-cli.1.gz\")
  execute_process(COMMAND_ERROR_IS_FATAL ANY INPUT_FILE \"${CMAKE_CURRENT_SOURCE_DIR}/desktop/warplens.1\"
    COMMAND gzip -9n OUTPUT_FILE \"\${man}/warplens.1.gz\")")
install(FILES ../README.md ../CHANGELOG.md ../LICENSE desktop/copyright DESTINATION share/doc/warplens)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/warplens)

include(cmake/cpack.cmake)
