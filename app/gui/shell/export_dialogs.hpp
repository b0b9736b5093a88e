#pragma once

#include "app/gui/session/outputs.hpp"

class QWidget;

namespace warplens::gui {

/// Asks which objects are meant, if some are selected, then in what shape and where to write, and then
/// writes. `stemFor` gives the suggested name from an output's subject.
void exportWithDialogs(QWidget* parent, Workspace& workspace, const Output& output,
                       const std::function<QString(const QString& subject)>& stemFor);

}  // namespace warplens::gui
