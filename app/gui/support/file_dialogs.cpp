#include "app/gui/support/file_dialogs.hpp"

#include <QFileDialog>
#include <QHeaderView>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QTreeView>

#include "app/io/basics/file_types.hpp"
#include "app/model/project/project.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

constexpr const char* folderKey = "folder";

struct Filter {
  QString name;
  QStringList extensions;

  static Filter of(const io::FileType& format) {
    Filter filter{toQt(format.name)};
    for (const std::string_view extension : format.extensions) filter.extensions << toQt(extension);
    return filter;
  }

  [[nodiscard]] QString text() const { return QString("%1 (*%2)").arg(name, extensions.join(" *")); }
};

Filter projectFilter() {
  return {QObject::tr("WarpLens project"), {model::projectExtension}};
}

QList<Filter> imageFilters() {
  return {{"PNG", {".png"}}, {"JPEG", {".jpg", ".jpeg"}}};
}

QStringList run(QFileDialog& dialog, const QList<Filter>& filters, const QString& firstName = {}) {
  QStringList texts;
  for (const Filter& filter : filters) texts << filter.text();
  dialog.setNameFilters(texts);
  // Those of every format would make the dialog as wide as the screen.
  dialog.setOption(QFileDialog::HideNameFilterDetails, dialog.acceptMode() == QFileDialog::AcceptOpen);
  dialog.setDirectory(QSettings().value(folderKey, QDir::currentPath()).toString());
  dialog.selectFile(firstName);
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

// The dialog adds the extension itself, so that it also asks before that name replaces a file.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& stem,
                       const QList<Filter>& filters) {
  QFileDialog dialog(parent, title);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(filters.front().extensions.front());
  QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& chosen) {
    for (const Filter& filter : filters) {
      if (filter.text() == chosen) dialog.setDefaultSuffix(filter.extensions.front());
    }
  });
  return run(dialog, filters, stem + filters.front().extensions.front()).value(0);
}

}  // namespace

QStringList askForFiles(QWidget* parent) {
  QList<Filter> filters{{QObject::tr("Tables, volumes and projects"), {model::projectExtension}},
                        projectFilter()};
  for (const io::FileType& format : io::fileTypes()) {
    if (!format.canRead() || format.codec == io::Codec::zarr) continue;
    filters << Filter::of(format);
    filters.front().extensions << filters.back().extensions;
  }
  filters << Filter{QObject::tr("All files"), {""}};
  QFileDialog dialog(parent, QObject::tr("Open"));
  dialog.setFileMode(QFileDialog::ExistingFiles);
  return run(dialog, filters);
}

QString askForFolder(QWidget* parent, const QString& title) {
  QFileDialog dialog(parent, title);
  dialog.setFileMode(QFileDialog::Directory);
  return run(dialog, {}).value(0);
}

QString askForFile(QWidget* parent, DataKind kind) {
  const bool isTable = kind == DataKind::table;
  Filter fitting{isTable ? QObject::tr("Tables") : QObject::tr("Volumes")};
  for (const io::FileType& format : io::fileTypes()) {
    if (format.canWrite(kind)) fitting.extensions << Filter::of(format).extensions;
  }
  QFileDialog dialog(parent,
                     isTable ? QObject::tr("Choose a table") : QObject::tr("Choose a mask or labels"));
  dialog.setFileMode(QFileDialog::ExistingFile);
  return run(dialog, {fitting, {QObject::tr("All files"), {""}}}).value(0);
}

QString askWhereItIs(QWidget* parent, const std::filesystem::path& lost) {
  QFileDialog dialog(parent, QObject::tr("Where is %1?").arg(toQt(lost.filename().native())));
  const io::FileType* type = io::fileTypeOf(lost);
  dialog.setFileMode(QFileDialog::ExistingFile);
  if (type != nullptr && type->codec == io::Codec::zarr) {
    dialog.setFileMode(QFileDialog::Directory);
  } else if (type == nullptr || QFileInfo(lost).isDir()) {
    QMessageBox box(QMessageBox::Question, dialog.windowTitle(),
                    QObject::tr("Is it a file, or a folder of slices or parts?"), QMessageBox::Cancel,
                    parent);
    const QAbstractButton* folder = box.addButton(QObject::tr("A F&older"), QMessageBox::AcceptRole);
    box.addButton(QObject::tr("A &File"), QMessageBox::AcceptRole);
    if (box.exec() == QMessageBox::Cancel) return {};
    if (box.clickedButton() == folder) dialog.setFileMode(QFileDialog::Directory);
  }
  return run(dialog, {}).value(0);
}

QString askWhereToExport(QWidget* parent, const QString& suggestedStem, DataKind kind) {
  QList<Filter> filters;
  for (const io::FileType& format : io::fileTypes()) {
    if (format.canWrite(kind)) filters << Filter::of(format);
  }
  return askWhereToSave(parent, QObject::tr("Export"), suggestedStem, filters);
}

QString askWhereToSavePicture(QWidget* parent, const QString& suggestedStem) {
  return askWhereToSave(parent, QObject::tr("Save a picture"), suggestedStem, imageFilters());
}

QString askWhereToSaveFigure(QWidget* parent, const QString& suggestedStem) {
  return askWhereToSave(parent, QObject::tr("Save a figure"), suggestedStem,
                        imageFilters() + QList<Filter>{{"PDF", {".pdf"}}, {"SVG", {".svg"}}});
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
