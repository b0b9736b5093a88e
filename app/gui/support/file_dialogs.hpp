// Asking for files. The folder is remembered between runs.
#pragma once

#include <QStringList>
#include <filesystem>

#include "app/gui/jobs/jobs.hpp"
#include "base/kinds.hpp"

class QWidget;

namespace warplens::gui {

/// The dialogs that have this window above them offer the files of the machine where that engine runs.
void offerFilesOf(Jobs& jobs, QWidget& window);

struct ChosenFiles {
  QStringList paths;
  /// They are on this computer, though the engine is on a server.
  bool areApart = false;
};

ChosenFiles askForFilesOnEitherMachine(QWidget* parent);

/// These give paths on the engine's machine, and send a file there if the user takes one from this computer.
/// They are empty if the user declines.
QStringList askForFiles(QWidget* parent);
QString askForFolder(QWidget* parent, const QString& title);
QString askForFile(QWidget* parent, DataKind kind);
/// Asks the user to locate a file or folder that is no longer at `lost`.
QString askWhereItIs(QWidget* parent, const std::filesystem::path& lost);
/// It is a folder in which the engine is to write.
QString askForPlace(QWidget* parent, const QString& title);

/// These are empty if the user declines. The name ends in an extension that can be written.
ChosenFiles askWhereToExport(QWidget* parent, const QString& suggestedStem, DataKind kind);
/// The window writes these itself, so they are always on this computer.
QString askWhereToSavePicture(QWidget* parent, const QString& suggestedStem);
/// Asks where to save a figure, and offers PDF and SVG as well as images.
QString askWhereToSaveFigure(QWidget* parent, const QString& suggestedStem);
QString askWhereToSaveReport(QWidget* parent, const QString& suggestedStem);
QString askWhereToSaveProject(QWidget* parent, const QString& suggestedStem);

}  // namespace warplens::gui
