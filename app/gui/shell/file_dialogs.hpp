// Asking for files. The folder is remembered between runs.
#pragma once

#include <QStringList>
#include <optional>

#include "app/gui/work/jobs.hpp"
#include "app/project/document.hpp"
#include "compute/core/dataset.hpp"

class QWidget;

namespace warplens::gui {

QStringList askForFiles(QWidget* parent);
/// Empty if the user declines.
QString askForTable(QWidget* parent);

/// Empty if the user declines. The name ends in an extension that can be written.
QString askWhereToExport(QWidget* parent, const QString& suggestedStem, DataKind kind);
QString askWhereToSavePicture(QWidget* parent, const QString& suggestedStem);

/// Lets the user override how a file is read, showing why it failed if it did.
std::optional<project::Json> askForReadOptions(QWidget* parent, const project::Source& source,
                                               const Failure& failure);

}  // namespace warplens::gui
