set(QCUSTOMPLOT_DIR "${PROJECT_SOURCE_DIR}/.deps/qcustomplot" CACHE PATH "Folder with qcustomplot.h and .cpp")

qt_wrap_cpp(qcustomplot_moc "${QCUSTOMPLOT_DIR}/qcustomplot.h")
add_library(qcustomplot STATIC "${QCUSTOMPLOT_DIR}/qcustomplot.cpp" ${qcustomplot_moc})
target_include_directories(qcustomplot SYSTEM PUBLIC "${QCUSTOMPLOT_DIR}")
target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
# It only lays out axes here, so it is built for a short compile.
set_target_properties(qcustomplot PROPERTIES UNITY_BUILD ON)
target_compile_options(qcustomplot PRIVATE -w -O1)
