#include "app/gui/shell/file_dialogs.hpp"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>
#include <QSettings>

#include "app/gui/form/parameter_form.hpp"
#include "app/io/files.hpp"
#include "app/project/sources.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

constexpr const char* folderKey = "folder";

struct Filter {
  QString name;
  QStringList extensions;

  static Filter of(const io::Format& format) {
    Filter filter{toQt(format.name)};
    for (const std::string_view extension : format.extensions) filter.extensions << toQt(extension);
    return filter;
  }

  [[nodiscard]] QString text() const { return QString("%1 (*%2)").arg(name, extensions.join(" *")); }
};

QStringList run(QFileDialog& dialog, const QList<Filter>& filters, const QString& firstName = {}) {
  QStringList texts;
  for (const Filter& filter : filters) texts << filter.text();
  dialog.setNameFilters(texts);
  dialog.setDirectory(QSettings().value(folderKey, QDir::currentPath()).toString());
  dialog.selectFile(firstName);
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
  QList<Filter> filters{{QObject::tr("Tables and volumes")}};
  for (const io::Format& format : io::formats()) {
    if (format.read == nullptr) continue;
    filters << Filter::of(format);
    filters.front().extensions << filters.back().extensions;
  }
  filters << Filter{QObject::tr("All files"), {""}};
  QFileDialog dialog(parent, QObject::tr("Open"));
  dialog.setFileMode(QFileDialog::ExistingFiles);
  return run(dialog, filters);
}

QString askForTable(QWidget* parent) {
  Filter tables{QObject::tr("Tables")};
  for (const io::Format& format : io::formats()) {
    if (format.canWrite(DataKind::table)) tables.extensions << Filter::of(format).extensions;
  }
  QFileDialog dialog(parent, QObject::tr("Choose a table"));
  dialog.setFileMode(QFileDialog::ExistingFile);
  return run(dialog, {tables}).value(0);
}

QString askWhereToExport(QWidget* parent, const QString& suggestedStem, DataKind kind) {
  QList<Filter> filters;
  for (const io::Format& format : io::formats()) {
    if (format.canWrite(kind)) filters << Filter::of(format);
  }
  return askWhereToSave(parent, QObject::tr("Export"), suggestedStem, filters);
}

QString askWhereToSavePicture(QWidget* parent, const QString& suggestedStem) {
  return askWhereToSave(parent, QObject::tr("Save a picture"), suggestedStem,
                        {{"PNG", {".png"}}, {"JPEG", {".jpg", ".jpeg"}}});
}

std::optional<project::Json> askForReadOptions(QWidget* parent, const project::Source& source,
                                               const Failure& failure) {
  QDialog dialog(parent);
  dialog.setWindowTitle(QObject::tr("How to read %1").arg(toQt(source.name)));
  dialog.setMinimumWidth(520);
  auto* form = new ParameterForm(project::fileFields(), false);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
  auto* layout = new QVBoxLayout(&dialog);
  layout->setSpacing(12);
  if (!failure.message.isEmpty()) layout->addWidget(widgets::wrappingLabel(failure.message));
  layout->addWidget(form, 1);
  layout->addWidget(buttons);

  project::Json options = source.options;
  form->setValues(options);
  if (auto* remedy = form->findChild<QWidget*>(toQt(failure.parameter));
      !failure.parameter.empty() && remedy != nullptr) {
    remedy->setFocus();
  }
  QObject::connect(form, &ParameterForm::edited, form,
                   [&](const std::string& id, const project::Json& value) { options[id] = value; });
  QObject::connect(form, &ParameterForm::typingErrorChanged, form,
                   [&] { buttons->button(QDialogButtonBox::Open)->setEnabled(!form->hasTypingError()); });
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return dialog.exec() == QDialog::Accepted ? std::optional(options) : std::nullopt;
}

}  // namespace warplens::gui
