#pragma once

#include <QApplication>
#include <memory>

namespace warplens::gui {

/// The QApplication with all that must be set before and after it; for the program and its tests alike.
std::unique_ptr<QApplication> createApplication(int& argc, char** argv);

}  // namespace warplens::gui
