#include "app/gui/shell/export_dialogs.hpp"

#include <QMessageBox>
#include <QPushButton>

#include "app/gui/jobs/files.hpp"
#include "app/gui/shell/mask_export.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

enum class Extent : std::uint8_t { selected, all };

/// Gives nothing if the user cancels.
std::optional<Extent> askForExtent(QWidget* parent, const LiveTable& table, const QString& question,
                                   const QString& all) {
  QMessageBox box(QMessageBox::Question, QObject::tr("Export"),
                  question.arg(widgets::toQt(formatCount(table.selectedRows().value_or(0))),
                               widgets::toQt(formatCount(table.info().rows))),
                  QMessageBox::Cancel, parent);
  QPushButton* onlySelected = box.addButton(QObject::tr("Only the &Selected"), QMessageBox::AcceptRole);
  box.addButton(all, QMessageBox::AcceptRole);
  box.setDefaultButton(onlySelected);
  if (box.exec() == QMessageBox::Cancel) return std::nullopt;
  return box.clickedButton() == onlySelected ? Extent::selected : Extent::all;
}

std::optional<Output> chooseObjects(QWidget* parent, const Workspace& workspace, const Output& all) {
  const std::optional<Output> selected = narrowedToSelectedObjects(workspace, all);
  if (!selected) return all;
  const std::optional<Extent> extent =
      askForExtent(parent, *workspace.table(selected->port.node),
                   QObject::tr("You have selected %1 of the %2 objects. Which are to be exported?"),
                   QObject::tr("&All Objects"));
  if (!extent) return std::nullopt;
  return extent == Extent::selected ? selected : all;
}

/// A chart draws the selected rows too. If those are chosen it is limited to them, so that it shows the very
/// numbers that are written, and a replay writes them too.
std::optional<Output> chooseRowsOfChart(QWidget* parent, Workspace& workspace, const Output& all) {
  const NodeId chart = all.port.node;
  const LiveTable* table = workspace.table(workspace.document().dataOf(chart));
  if (table == nullptr || !table->isPartlySelected() || !workspace.document().conditionOf(chart).empty())
    return all;
  const std::optional<Extent> extent = askForExtent(
      parent, *table,
      QObject::tr("You have selected %1 of the %2 rows. Which rows should the exported numbers count?"),
      QObject::tr("&All Rows"));
  if (!extent) return std::nullopt;
  if (extent == Extent::all) return all;
  workspace.session().limitToSelection(chart, true);
  return outputOf(workspace, all.port);
}

/// The file dialog has asked about replacing a file, but cannot know that the work is made from it.
void writeUnlessDeclined(QWidget* parent, Workspace& workspace, const Output& output,
                         const std::filesystem::path& path) {
  if (!awaitFiles(workspace.jobs(), model::ReplacesInputQuery{path, workspace.document().filesRead()})) {
    write(workspace, output, path);
    return;
  }
  QMessageBox box(QMessageBox::Warning, QObject::tr("Export"),
                  QObject::tr("%1 is open here as input. If you replace it, its present data is lost, and "
                              "this work cannot be repeated.")
                      .arg(widgets::toQt(path.filename().native())),
                  QMessageBox::Cancel, parent);
  box.setTextFormat(Qt::PlainText);
  box.addButton(QObject::tr("&Replace the Input"), QMessageBox::DestructiveRole);
  box.setDefaultButton(QMessageBox::Cancel);
  if (box.exec() != QMessageBox::Cancel) write(workspace, output, path, Destination::input);
}

void askWhereAndWrite(QWidget* parent, Workspace& workspace, Output output, const QString& stem) {
  if (const auto intoScan = askForPlaceInScan(parent, workspace, output)) {
    if (!intoScan->empty()) writeUnlessDeclined(parent, workspace, output, *intoScan);
    return;
  }
  const std::optional<bool> keepsCrop = askWhetherCropped(parent, workspace, output);
  if (!keepsCrop) return;
  output.keepsCrop = *keepsCrop;
  const auto [paths, isFetched] = askWhereToExport(parent, stem, output.kind);
  const std::filesystem::path path = paths.value(0).toStdString();
  if (path.empty()) return;
  if (isFetched) {
    write(workspace, output, path, Destination::thisComputer);
  } else {
    writeUnlessDeclined(parent, workspace, output, path);
  }
}

}  // namespace

void exportWithDialogs(QWidget* parent, Workspace& workspace, const Output& output,
                       const std::function<QString(const QString& subject)>& stemFor) {
  if (refuse(workspace, output)) return;
  const bool isChart = workspace.document().at(output.port.node).descriptor().isChart();
  const std::optional<Output> chosen =
      isChart ? chooseRowsOfChart(parent, workspace, output) : chooseObjects(parent, workspace, output);
  if (!chosen || refuse(workspace, *chosen)) return;
  try {
    askWhereAndWrite(parent, workspace, *chosen, stemFor(widgets::toQt(chosen->subject)));
  } catch (const Error& error) {
    emit workspace.failed({error.what()});
  }
}

}  // namespace warplens::gui
