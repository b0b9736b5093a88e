// What is asked before a mask or labels are exported. For any other output these ask nothing.
#pragma once

#include "app/gui/session/outputs.hpp"

class QWidget;

namespace warplens::gui {

/// Offers to add them to their scan, if that is an OME-Zarr. Gives nothing if they are to be a file of their
/// own, and an empty path if the user cancels.
std::optional<std::filesystem::path> askForPlaceInScan(QWidget* parent, Workspace& workspace,
                                                       const Output& output);

/// Asks only if the scan is cropped. Gives nothing if the user cancels.
std::optional<bool> askWhetherCropped(QWidget* parent, const Workspace& workspace, const Output& output);

}  // namespace warplens::gui
