#include "app/gui/support/file_dialogs.hpp"

#include <QFileDialog>
#include <QHeaderView>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QTreeView>

#include "app/gui/support/send_to_server.hpp"
#include "app/gui/support/server_file_dialog.hpp"
#include "app/model/project/project.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

constexpr const char* folderKey = "folder";
constexpr const char* jobsProperty = "jobs";

FileFilter projectFilter() {
  return {QObject::tr("WarpLens project"), {model::projectExtension}};
}

QList<FileFilter> imageFilters() {
  return {{"PNG", {".png"}}, {"JPEG", {".jpg", ".jpeg"}}};
}

QStringList askOnThisComputer(QWidget* parent, const FileRequest& request) {
  QFileDialog dialog(parent, request.title);
  dialog.setFileMode(request.mode);
  if (request.isToSave()) {
    // The dialog adds the extension itself, so that it also asks before that name replaces a file.
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(request.filters.front().extensions.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& chosen) {
      for (const FileFilter& filter : request.filters) {
        if (filter.text() == chosen) dialog.setDefaultSuffix(filter.extensions.front());
      }
    });
  }
  QStringList texts;
  for (const FileFilter& filter : request.filters) texts << filter.text();
  dialog.setNameFilters(texts);
  // Those of every format would make the dialog as wide as the screen.
  dialog.setOption(QFileDialog::HideNameFilterDetails, !request.isToSave());
  dialog.setDirectory(QSettings().value(folderKey, QDir::currentPath()).toString());
  dialog.selectFile(request.firstName());
  // Qt's own dialog, where the desktop offers none, cuts sizes and dates short.
  if (const auto* files = dialog.findChild<QTreeView*>("treeView")) {
    files->header()->setStretchLastSection(false);
    files->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    files->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    dialog.resize(dialog.sizeHint().expandedTo({820, 500}));
  }
  if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) return {};
  QSettings().setValue(folderKey, QFileInfo(dialog.selectedFiles().front()).absolutePath());
  return dialog.selectedFiles();
}

Jobs* jobsAbove(const QWidget* widget) {
  if (widget == nullptr) return nullptr;
  auto* jobs = widget->property(jobsProperty).value<Jobs*>();
  return jobs != nullptr ? jobs : jobsAbove(widget->parentWidget());
}

ChosenFiles askOnEitherMachine(QWidget* parent, const FileRequest& request) {
  Jobs* jobs = jobsAbove(parent);
  if (jobs == nullptr || jobs->engine().host().empty()) return {askOnThisComputer(parent, request)};
  QWidget* window = parent->window();
  ServerFileDialog dialog(*jobs, request, window);
  const int result = dialog.exec();
  if (result == ServerFileDialog::wantsThisComputer) return {askOnThisComputer(window, request), true};
  return {result == QDialog::Accepted ? dialog.chosen() : QStringList()};
}

QStringList onEnginesMachine(QWidget* parent, const ChosenFiles& chosen) {
  return chosen.areApart ? sendToServer(parent, *jobsAbove(parent), chosen.paths) : chosen.paths;
}

QStringList askForData(QWidget* parent, const FileRequest& request) {
  QWidget* window = parent->window();  // Work goes on behind a dialog, and may close a form.
  return onEnginesMachine(window, askOnEitherMachine(window, request));
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& stem,
                       const QList<FileFilter>& filters) {
  return askOnThisComputer(parent, {title, QFileDialog::AnyFile, filters, stem}).value(0);
}

}  // namespace

void offerFilesOf(Jobs& jobs, QWidget& window) {
  window.setProperty(jobsProperty, QVariant::fromValue(&jobs));
}

ChosenFiles askForFilesOnEitherMachine(QWidget* parent) {
  QList<FileFilter> filters{{QObject::tr("Tables, volumes and projects"), {model::projectExtension}},
                            projectFilter()};
  for (const io::FileType& format : io::fileTypes()) {
    if (!format.canRead() || format.codec == io::Codec::zarr) continue;
    filters << FileFilter::of(format);
    filters.front().extensions << filters.back().extensions;
  }
  filters << FileFilter{QObject::tr("All files"), {""}};
  return askOnEitherMachine(parent, {QObject::tr("Open"), QFileDialog::ExistingFiles, filters});
}

QStringList askForFiles(QWidget* parent) {
  return onEnginesMachine(parent, askForFilesOnEitherMachine(parent));
}

QString askForFolder(QWidget* parent, const QString& title) {
  return askForData(parent, {title, QFileDialog::Directory}).value(0);
}

QString askForPlace(QWidget* parent, const QString& title) {
  return askForData(parent, {.title = title, .mode = QFileDialog::Directory, .mayBeLocal = false}).value(0);
}

QString askForFile(QWidget* parent, DataKind kind) {
  const bool isTable = kind == DataKind::table;
  FileFilter fitting{isTable ? QObject::tr("Tables") : QObject::tr("Volumes")};
  for (const io::FileType& format : io::fileTypes()) {
    if (format.canWrite(kind)) fitting.extensions << FileFilter::of(format).extensions;
  }
  const QString title = isTable ? QObject::tr("Choose a table") : QObject::tr("Choose a mask or labels");
  return askForData(parent, {title, QFileDialog::ExistingFile, {fitting, {QObject::tr("All files"), {""}}}})
      .value(0);
}

QString askWhereItIs(QWidget* parent, const std::filesystem::path& lost) {
  FileRequest request{QObject::tr("Where is %1?").arg(toQt(lost.filename().native()))};
  const io::FileType* type = io::fileTypeOf(lost);
  if (type != nullptr && type->codec == io::Codec::zarr) {
    request.mode = QFileDialog::Directory;
  } else if (type == nullptr || QFileInfo(lost).isDir()) {
    QMessageBox box(QMessageBox::Question, request.title,
                    QObject::tr("Is it a file, or a folder of slices or parts?"), QMessageBox::Cancel,
                    parent);
    const QAbstractButton* folder = box.addButton(QObject::tr("A F&older"), QMessageBox::AcceptRole);
    box.addButton(QObject::tr("A &File"), QMessageBox::AcceptRole);
    if (box.exec() == QMessageBox::Cancel) return {};
    if (box.clickedButton() == folder) request.mode = QFileDialog::Directory;
  }
  return askForData(parent, request).value(0);
}

ChosenFiles askWhereToExport(QWidget* parent, const QString& suggestedStem, DataKind kind) {
  QList<FileFilter> filters;
  for (const io::FileType& format : io::fileTypes()) {
    if (format.canWrite(kind)) filters << FileFilter::of(format);
  }
  return askOnEitherMachine(parent, {QObject::tr("Export"), QFileDialog::AnyFile, filters, suggestedStem});
}

QString askWhereToSavePicture(QWidget* parent, const QString& suggestedStem) {
  return askWhereToSave(parent, QObject::tr("Save a screenshot"), suggestedStem, imageFilters());
}

QString askWhereToSaveFigure(QWidget* parent, const QString& suggestedStem) {
  return askWhereToSave(parent, QObject::tr("Save a figure"), suggestedStem,
                        imageFilters() + QList<FileFilter>{{"PDF", {".pdf"}}, {"SVG", {".svg"}}});
}

QString askWhereToSaveReport(QWidget* parent, const QString& suggestedStem) {
  return askWhereToSave(parent, QObject::tr("Save a report"), suggestedStem,
                        {{QObject::tr("Web page"), {".html"}}});
}

QString askWhereToSaveProject(QWidget* parent, const QString& suggestedStem) {
  QString path = askWhereToSave(parent, QObject::tr("Save the project"), suggestedStem, {projectFilter()});
  if (path.isEmpty() || model::isProjectFile(path.toStdString())) return path;
  // A name such as "run 2.5" only seems to have an extension. The dialog must ask before a file is replaced.
  const QString whole = path + model::projectExtension;
  return QFileInfo::exists(whole) ? askWhereToSaveProject(parent, QFileInfo(path).fileName()) : whole;
}

}  // namespace warplens::gui
