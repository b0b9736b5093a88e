#include "app/gui/shell/export_dialogs.hpp"

#include <QMessageBox>
#include <QPushButton>

#include "app/gui/support/file_dialogs.hpp"
#include "app/io/basics/file_types.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

/// Gives nothing if the user cancels.
std::optional<Output> chooseObjects(QWidget* parent, const Workspace& workspace, const Output& all) {
  const std::optional<Output> selected = narrowedToSelectedObjects(workspace, all);
  if (!selected) return all;
  const LiveTable& objects = *workspace.table(selected->port.node);
  QMessageBox box(QMessageBox::Question, QObject::tr("Export"),
                  QObject::tr("You have selected %1 of the %2 objects. Which are to be exported?")
                      .arg(widgets::toQt(formatCount(objects.selectedRows().value_or(0))),
                           widgets::toQt(formatCount(objects.info().rows))),
                  QMessageBox::Cancel, parent);
  QPushButton* onlySelected = box.addButton(QObject::tr("Only the &Selected"), QMessageBox::AcceptRole);
  box.addButton(QObject::tr("&All Objects"), QMessageBox::AcceptRole);
  box.setDefaultButton(onlySelected);
  if (box.exec() == QMessageBox::Cancel) return std::nullopt;
  return box.clickedButton() == onlySelected ? selected : all;
}

/// The file dialog has asked about replacing a file, but cannot know that the work is made from it.
bool mayWriteTo(QWidget* parent, const Workspace& workspace, const std::filesystem::path& path) {
  if (!io::replacesInput(path, workspace.document().filesRead())) return true;
  QMessageBox box(QMessageBox::Warning, QObject::tr("Export"),
                  QObject::tr("%1 is open here as input. If you replace it, its present data is lost, and "
                              "this work cannot be repeated.")
                      .arg(widgets::toQt(path.filename().native())),
                  QMessageBox::Cancel, parent);
  box.setTextFormat(Qt::PlainText);
  box.addButton(QObject::tr("&Replace the Input"), QMessageBox::DestructiveRole);
  box.setDefaultButton(QMessageBox::Cancel);
  return box.exec() != QMessageBox::Cancel;
}

}  // namespace

void exportWithDialogs(QWidget* parent, Workspace& workspace, const Output& output,
                       const std::function<QString(const QString& subject)>& stemFor) {
  if (refuse(workspace, output)) return;
  const std::optional<Output> chosen = chooseObjects(parent, workspace, output);
  if (!chosen || refuse(workspace, *chosen)) return;
  const std::filesystem::path path =
      askWhereToExport(parent, stemFor(widgets::toQt(chosen->subject)), chosen->kind).toStdString();
  if (!path.empty() && mayWriteTo(parent, workspace, path)) write(workspace, *chosen, path);
}

}  // namespace warplens::gui
