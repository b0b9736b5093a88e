// Asking for files. The folder is remembered between runs.
#pragma once

#include <QStringList>
#include <filesystem>

#include "base/kinds.hpp"

class QWidget;

namespace warplens::gui {

QStringList askForFiles(QWidget* parent);
/// These are empty if the user declines.
QString askForFolder(QWidget* parent, const QString& title);
QString askForFile(QWidget* parent, DataKind kind);
/// For a file, or a folder, that is no longer at `lost`.
QString askWhereItIs(QWidget* parent, const std::filesystem::path& lost);

/// Empty if the user declines. The name ends in an extension that can be written.
QString askWhereToExport(QWidget* parent, const QString& suggestedStem, DataKind kind);
QString askWhereToSavePicture(QWidget* parent, const QString& suggestedStem);
/// Also PDF and SVG.
QString askWhereToSaveFigure(QWidget* parent, const QString& suggestedStem);
QString askWhereToSaveReport(QWidget* parent, const QString& suggestedStem);
QString askWhereToSaveProject(QWidget* parent, const QString& suggestedStem);

}  // namespace warplens::gui
