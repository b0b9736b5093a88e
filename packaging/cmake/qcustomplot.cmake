set(QCUSTOMPLOT_DIR "${PROJECT_SOURCE_DIR}/.deps/qcustomplot" CACHE PATH "Folder with qcustomplot.h and .cpp")

qt_wrap_cpp(qcustomplot_moc "${QCUSTOMPLOT_DIR}/qcustomplot.h")
add_library(qcustomplot STATIC "${QCUSTOMPLOT_DIR}/qcustomplot.cpp" ${qcustomplot_moc})
target_include_directories(qcustomplot SYSTEM PUBLIC "${QCUSTOMPLOT_DIR}")
target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
target_compile_options(qcustomplot PRIVATE -w)
