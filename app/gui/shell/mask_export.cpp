#include "app/gui/shell/mask_export.hpp"

#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

#include "app/gui/jobs/files.hpp"
#include "app/model/project/file_name.hpp"
#include "app/model/source_fields.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

bool isMaskOrLabels(const Workspace& workspace, const Output& output) {
  const model::PortKind kind = portKindOf(workspace, output.port);
  return kind == model::PortKind::mask || kind == model::PortKind::labels;
}

/// Tells whether the first answer was taken. Gives nothing if the user cancels.
std::optional<bool> askEither(QWidget* parent, const QString& question, const QString& first,
                              const QString& second) {
  QMessageBox box(QMessageBox::Question, QObject::tr("Export"), question, QMessageBox::Cancel, parent);
  box.setTextFormat(Qt::PlainText);
  QPushButton* usual = box.addButton(first, QMessageBox::AcceptRole);
  box.addButton(second, QMessageBox::AcceptRole);
  box.setDefaultButton(usual);
  if (box.exec() == QMessageBox::Cancel) return std::nullopt;
  return box.clickedButton() == usual;
}

/// The name that is suggested replaces nothing. It gives an empty path if the user cancels.
std::filesystem::path askForLabelName(QWidget* parent, Jobs& jobs, const std::filesystem::path& folder,
                                      const std::string& subject) {
  const auto isTaken = [&](const std::string& name) { return awaitFacts(jobs, folder / name).exists; };
  std::string name = model::asFileName(subject);
  constexpr int mostCopies = 1000;
  for (int copy = 2; copy < mostCopies && isTaken(name); ++copy)
    name = model::asFileName(subject) + '-' + std::to_string(copy);
  const QString typed =
      QInputDialog::getText(parent, QObject::tr("Export"), QObject::tr("&Name in the scan:"),
                            QLineEdit::Normal, widgets::toQt(name))
          .trimmed();
  if (typed.isEmpty()) return {};
  name = model::asFileName(typed.toStdString());
  if (!isTaken(name)) return folder / name;
  const std::optional<bool> renames =
      askEither(parent, QObject::tr("The scan already has labels called \"%1\".").arg(widgets::toQt(name)),
                QObject::tr("Choose Another &Name…"), QObject::tr("&Replace Them"));
  if (!renames) return {};
  return *renames ? askForLabelName(parent, jobs, folder, name) : folder / name;
}

}  // namespace

std::optional<std::filesystem::path> askForPlaceInScan(QWidget* parent, Workspace& workspace,
                                                       const Output& output) {
  const model::Node scan = workspace.document().rootOf(output.port.node);
  if (!isMaskOrLabels(workspace, output) || !scan.isFile() || model::readsOnlyAPart(scan.parameters))
    return std::nullopt;
  const model::Json series = scan.parameters.value("series", model::Json());
  const auto folder =
      awaitFiles(workspace.jobs(),
                 model::LabelsFolderQuery{
                     scan.path, series.is_string() ? std::optional(model::toString(series)) : std::nullopt});
  if (!folder) return std::nullopt;
  const std::optional<bool> isInScan = askEither(
      parent,
      QObject::tr(
          "%1 can hold this as labels, which other viewers then show over the scan. Where is it to go?")
          .arg(widgets::toQt(scan.path.filename().native())),
      QObject::tr("Into the &Scan's Folder…"), QObject::tr("To a &File…"));
  if (!isInScan) return std::filesystem::path();
  if (!*isInScan) return std::nullopt;
  return askForLabelName(parent, workspace.jobs(), *folder, output.subject);
}

std::optional<bool> askWhetherCropped(QWidget* parent, const Workspace& workspace, const Output& output) {
  const model::Document& document = workspace.document();
  if (!isMaskOrLabels(workspace, output)) return false;
  const auto& result =
      workspace.state(document.currentVersionOf(document.rootOf(output.port.node).id)).result;
  if (!result || !result->volume || !result->volume->isCropped()) return false;
  const std::optional<bool> isWhole =
      askEither(parent,
                QObject::tr("The scan of %1 voxels is cropped to %2. Which shape is the file to have?")
                    .arg(widgets::toQt(formatShape(result->volume->shape)),
                         widgets::toQt(formatShape(result->volume->box.shape))),
                QObject::tr("The &Whole Scan"), QObject::tr("Only the C&rop"));
  return isWhole ? std::optional(!*isWhole) : std::nullopt;
}

}  // namespace warplens::gui
