#pragma once

#include <QStringList>

#include "app/gui/jobs/jobs.hpp"

namespace warplens::gui {

/// Copies this computer's files or folders to the server behind a dialog of progress, and gives their paths
/// there. It gives none if that fails or the user cancels. With no server, it gives them as they are.
QStringList sendToServer(QWidget* parent, Jobs& jobs, const QStringList& paths);

}  // namespace warplens::gui
