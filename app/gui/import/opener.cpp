#include "app/gui/import/opener.hpp"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QUrl>
#include <ranges>

#include "app/gui/import/import_dialog.hpp"
#include "app/gui/shell/file_dialogs.hpp"
#include "app/gui/shell/recent_files.hpp"
#include "app/project/pipeline.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

/// Of the button that turns a flag over; empty for any other option.
QString flagRemedy(const std::string& parameter) {
  if (parameter == "transpose") return Opener::tr("Transpose");
  if (parameter == "skip-ragged") return Opener::tr("Skip such rows");
  return parameter == "strays-missing" ? Opener::tr("Treat as missing") : QString();
}

project::Source sourceAt(const QString& path) {
  const QFileInfo file(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
  return {.name = file.fileName().toStdString(), .path = file.filePath().toStdString()};
}

}  // namespace

QStringList localFiles(const QMimeData& mime) {
  QStringList paths;
  for (const QUrl& url : mime.urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  return paths;
}

Opener::Opener(Session& session, widgets::Banner& banner)
    : QObject(&banner), session_(&session), banner_(&banner) {
  connect(session_, &Session::sourceOpened, this, &Opener::tellOfNotes);
  connect(session_, &Session::openFailed, this, &Opener::tellOfFailure);
}

void Opener::open(const QString& path, const std::optional<FirstStep>& first) {
  if (project::isProjectFile(path.toStdString())) {
    emit projectChosen(path);
  } else {
    session_->open(sourceAt(path), first);
  }
}

void Opener::openAll(const QStringList& paths) {
  constexpr qsizetype manySlices = 10;
  const QString folder = QFileInfo(paths.value(0)).path();
  const auto isSlice = [&](const QString& path) {
    return QFileInfo(path).path() == folder && io::mayBeSlice(path.toStdString());
  };
  if (paths.size() >= manySlices && std::ranges::all_of(paths.first(manySlices), isSlice)) {
    banner_->addNote(tr("These files look like slices, so their whole folder is opened as one volume."));
    open(folder);
    return;
  }
  for (const QString& path : paths) open(path);
}

void Opener::askForFiles() {
  openAll(gui::askForFiles(banner_->window()));
}

void Opener::askForFolder() {
  if (const QString path = gui::askForFolder(banner_->window()); !path.isEmpty()) open(path);
}

void Opener::askForFileAndOptions() {
  for (const QString& path : gui::askForFiles(banner_->window())) {
    if (project::isProjectFile(path.toStdString())) {
      open(path);
    } else {
      askForOptions(sourceAt(path), {});
    }
  }
}

void Opener::reopen(SourceId id) {
  askForOptions(session_->document().at(id), {});
}

void Opener::paste() {
  const QMimeData* mime = QApplication::clipboard()->mimeData();
  if (const QStringList paths = mime != nullptr ? localFiles(*mime) : QStringList(); !paths.isEmpty()) {
    openAll(paths);
    return;
  }
  const QByteArray cells = mime != nullptr ? mime->text().toUtf8() : QByteArray();
  if (cells.trimmed().isEmpty()) {
    banner_->addError(tr("There are no cells on the clipboard. Copy some in a spreadsheet first."));
    return;
  }
  if (!pasted_) pasted_.emplace();
  const QDir folder(pasted_->filePath(QString::number(++pastes_)));
  QFile file(folder.filePath(tr("Pasted cells")));
  if (!pasted_->isValid() || !folder.mkpath(".") || !file.open(QIODevice::WriteOnly) ||
      file.write(cells) < cells.size() || !file.flush()) {
    banner_->addError(tr("Cannot keep the pasted cells in %1.").arg(QDir::tempPath()));
    return;
  }
  project::Source source = sourceAt(file.fileName());
  source.cells = std::make_shared<const std::string>(cells.toStdString());
  // One column from a spreadsheet has no tab to tell by, and its commas and blanks divide nothing.
  if (mime->hasHtml() && mime->html().contains("<td", Qt::CaseInsensitive))
    source.options["delimiter"] = "tab";
  session_->open(std::move(source));
}

void Opener::tellOfNotes(SourceId id) {
  const project::Source& source = session_->document().at(id);
  if (source.isFile() && !source.wasOpened) rememberFile(toQt(source.path.native()));

  std::vector<io::Note> notes = session_->source(id).contents->notes;
  // The others were told when it was first opened.
  if (source.wasOpened && std::ranges::count(notes, project::changedNote, &io::Note::parameter) == 0)
    notes.clear();
  if (notes.empty()) return;
  constexpr std::size_t mostLines = 4;
  QStringList lines;
  for (const io::Note& note : notes | std::views::take(mostLines)) lines << toQt(note.text) + '.';
  if (notes.size() > mostLines) lines << tr("And %1 more.").arg(notes.size() - mostLines);
  std::vector<std::string> parameters(notes.size());
  std::ranges::transform(notes, parameters.begin(), &io::Note::parameter);
  const bool mayReadAgain = !source.wasOpened && !source.path.empty();
  banner_->addNote(lines.join('\n'), mayReadAgain ? remediesFor(source, parameters) : Remedies());
}

void Opener::tellOfFailure(const project::Source& source, const Failure& failure) {
  const bool isFile = !source.path.empty();
  if (isFile && !failure.parameter.empty() && flagRemedy(failure.parameter).isEmpty()) {
    QString message = failure.message;
    message.replace(toQt(source.path.native()), toQt(source.path.filename().native()));
    askForOptions(source, {message + '.', failure.parameter});
    return;
  }
  const bool exists = isFile && QFileInfo::exists(toQt(source.path.native()));
  banner_->addError(
      tr("Cannot open %1.").arg(isFile ? failure.message : toQt(source.name) + ": " + failure.message),
      exists ? remediesFor(source, {failure.parameter}) : Remedies());
}

Opener::Remedies Opener::remediesFor(const project::Source& source,
                                     const std::vector<std::string>& parameters) {
  Remedies remedies;
  for (const std::string& parameter : std::set(parameters.begin(), parameters.end())) {
    if (flagRemedy(parameter).isEmpty()) continue;
    Json options = source.options;
    options[parameter] = options[parameter] != true;
    remedies.push_back({flagRemedy(parameter), [this, source, options] { openAgain(source, options); }});
  }
  remedies.push_back({tr("Reading options…"), [this, source, first = parameters.front()] {
                        askForOptions(source, {.parameter = first});
                      }});
  return remedies;
}

// Not with exec: the failure that asks for it is still being delivered.
void Opener::askForOptions(const project::Source& source, const Failure& reason) {
  auto* dialog = new ImportDialog(session_->jobs(), source, reason, banner_->window());
  connect(dialog, &QDialog::accepted, this, [this, dialog, source] { openAgain(source, dialog->options()); });
  connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
  dialog->open();
}

void Opener::openAgain(const project::Source& source, Json options) {
  session_->open({.name = source.path.filename(),
                  .path = source.path,
                  .options = std::move(options),
                  .cells = source.cells});
}

}  // namespace warplens::gui
