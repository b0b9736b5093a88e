#include "app/gui/import/opener.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMimeData>
#include <QUrl>
#include <format>
#include <ranges>

#include "app/gui/import/import_dialog.hpp"
#include "app/gui/jobs/files.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/gui/support/recent_files.hpp"
#include "app/gui/support/send_to_server.hpp"
#include "app/gui/support/server_file_dialog.hpp"
#include "app/model/source_fields.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

/// Gives the label of the button that turns a flag over. It is empty for any other option.
QString flagRemedy(const std::string& parameter) {
  const model::Field* field = model::findField(model::fileFields(), parameter);
  return field != nullptr ? toQt(field->remedy) : QString();
}

/// The extension stays last, so that the names of exports have the sheet or the data set too.
std::string nameWithPart(const std::filesystem::path& path, const Json& options) {
  for (const char* option : {"sheet", "dataset"}) {
    const Json part = options.is_object() ? options.value(option, Json()) : Json();
    if (!part.is_string()) continue;
    const QString words = toQt(model::toString(part)).replace('/', ' ').trimmed();
    return std::format("{} {}{}", path.stem().string(), words.toStdString(), path.extension().string());
  }
  return path.filename().string();
}

bool isOtherTable(const model::Document& document, NodeId data) {
  return std::ranges::any_of(document.nodes(), [data](const model::Node& step) {
    return step.otherTable() != nullptr && step.otherTable()->node == data;
  });
}

/// Whoever combines a workbook with itself most likely wants another of its sheets.
bool repeatsWorkbook(const model::Document& document, const model::Node& source,
                     const std::vector<io::Note>& notes) {
  const auto readsSameFile = [&](const model::Node& node) {
    return node.id != source.id && node.path == source.path;
  };
  return std::ranges::any_of(notes, [](const io::Note& note) { return note.parameter == "sheet"; }) &&
         isOtherTable(document, source.id) && std::ranges::any_of(document.nodes(), readsSameFile);
}

}  // namespace

QStringList localFiles(const QMimeData& mime) {
  QStringList paths;
  for (const QUrl& url : mime.urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  return paths;
}

Opener::Opener(Workspace& workspace, widgets::Banner& banner)
    : QObject(&banner), workspace_(&workspace), banner_(&banner) {
  connect(workspace_, &Workspace::dataOpened, this, &Opener::tellOfNotes);
  connect(workspace_, &Workspace::dataReread, this, &Opener::tellOfNotes);
  connect(&workspace.loader(), &Loader::openFailed, this, &Opener::tellOfFailure);
}

bool Opener::openIfProject(const QString& path, Machine machine) {
  const bool isProject = model::isProjectFile(path.toStdString());
  if (isProject) emit projectChosen(path, machine);
  return isProject;
}

void Opener::open(const QString& path, const std::optional<FirstStep>& first) {
  if (!openIfProject(path, Machine::either)) workspace_->open(sourceAt(path), first);
}

model::Node Opener::sourceAt(const QString& path) const {
  const bool isHere = workspace_->jobs().engine().host().empty();
  const QFileInfo file(
      QDir::cleanPath(isHere ? QFileInfo(path).absoluteFilePath() : toQt(withoutTilde(path).native())));
  return {.name = file.fileName().toStdString(), .path = file.filePath().toStdString()};
}

bool Opener::areSlicesOfOneFolder(const QStringList& paths) const {
  constexpr qsizetype manySlices = 10;
  if (paths.size() < manySlices) return false;
  model::PathsQuery first;
  for (const QString& path : paths.first(manySlices)) first.paths.emplace_back(path.toStdString());
  try {
    const std::vector<model::PathFacts> facts = awaitFiles(workspace_->jobs(), first);
    return std::ranges::all_of(facts, [&](const model::PathFacts& file) {
      return file.mayBeSlice && file.path.parent_path() == facts.front().path.parent_path();
    });
  } catch (const Error&) {
    return false;
  }
}

void Opener::openAll(const QStringList& paths) {
  if (areSlicesOfOneFolder(paths)) {
    banner_->addNote(tr("These files look like slices, so their whole folder is opened as one volume."));
    open(QFileInfo(paths.front()).path());
    return;
  }
  for (const QString& path : paths) {
    if (!openIfProject(path, Machine::server)) workspace_->open(sourceAt(path));
  }
}

void Opener::openFromThisComputer(const QStringList& paths) {
  if (workspace_->jobs().engine().host().empty()) {
    openAll(paths);
    return;
  }
  // The program that dropped them waits until this returns.
  workspace_->jobs().inNextTurn(this, [this, paths] {
    QStringList data;
    for (const QString& path : paths) {
      if (!openIfProject(path, Machine::thisComputer)) data << path;
    }
    openAll(sendToServer(banner_->window(), workspace_->jobs(), data));
  });
}

void Opener::askForFiles() {
  const auto [paths, areApart] = askForFilesOnEitherMachine(banner_->window());
  if (areApart) {
    openFromThisComputer(paths);
  } else {
    openAll(paths);
  }
}

void Opener::askForFolder() {
  const QString path =
      gui::askForFolder(banner_->window(), tr("Open a folder of slices or parts, or a Zarr"));
  if (!path.isEmpty()) open(path);
}

void Opener::askForFileAndOptions() {
  for (const QString& path : gui::askForFiles(banner_->window())) {
    if (!openIfProject(path, Machine::server)) askForOptions(sourceAt(path), {});
  }
}

void Opener::reopen(NodeId id) {
  askForOptions(workspace_->document().at(id), {});
}

void Opener::paste() {
  const QMimeData* mime = QApplication::clipboard()->mimeData();
  if (const QStringList paths = mime != nullptr ? localFiles(*mime) : QStringList(); !paths.isEmpty()) {
    openFromThisComputer(paths);
    return;
  }
  const QByteArray cells = mime != nullptr ? mime->text().toUtf8() : QByteArray();
  if (cells.trimmed().isEmpty()) {
    banner_->addError(tr("There are no cells on the clipboard. Copy some in a spreadsheet first."));
    return;
  }
  const std::string name = tr("Pasted cells").toStdString();
  model::Node source{
      .name = name, .path = name, .cells = std::make_shared<const std::string>(cells.toStdString())};
  // One column from a spreadsheet has no tab to tell by, and its commas and blanks divide nothing.
  if (mime->hasHtml() && mime->html().contains("<td", Qt::CaseInsensitive))
    source.parameters = model::spreadsheetCellOptions();
  workspace_->open(std::move(source));
}

void Opener::tellOfNotes(NodeId id) {
  const model::Node& source = workspace_->document().at(id);
  if (source.isFile() && !source.wasOpened)
    recentFiles(workspace_->jobs().engine().host()).remember(toQt(source.path.native()));

  const auto result = workspace_->state(id).result;
  const bool isNew = partlyRead_.erase(id) > 0 || !source.wasOpened;
  if (result->columnsToCome > 0) partlyRead_.insert(id);
  std::vector<io::Note> notes = result->notes;
  // The others were told when it was first opened.
  const bool isMadeJustNow = isNew && !source.inputs.empty();
  if (isMadeJustNow || (!isNew && std::ranges::count(notes, model::changedNote, &io::Note::parameter) == 0))
    notes.clear();
  if (notes.empty()) return;
  if (isNew && repeatsWorkbook(workspace_->document(), source, notes)) {
    askForOptions(source,
                  {tr("This workbook is already open. Choose the sheet to use.").toStdString(), "sheet"});
    return;
  }
  constexpr std::size_t mostLines = 4;
  QStringList lines;
  for (const io::Note& note : notes | std::views::take(mostLines)) lines << toQt(note.text) + '.';
  if (notes.size() > mostLines) lines << tr("And %1 more.").arg(notes.size() - mostLines);
  std::vector<std::string> parameters(notes.size());
  std::ranges::transform(notes, parameters.begin(), &io::Note::parameter);
  const bool mayReadAgain = isNew && !source.path.empty();
  banner_->addNote(lines.join('\n'), mayReadAgain ? remediesFor(source, parameters) : Remedies());
}

void Opener::tellOfFailure(const model::Node& source, const Failure& failure) {
  const bool isFile = !source.path.empty();
  // The tab will have every channel, so the user need not choose one.
  if (isFile && failure.parameter == "channel" && source.parameters.value("channel", Json()).is_null()) {
    Json options = source.parameters;
    options["channel"] = 0;
    openAgain(source, options);
    return;
  }
  if (isFile && !failure.parameter.empty() && flagRemedy(failure.parameter).isEmpty()) {
    QString message = widgets::toQt(failure.message);
    message.replace(toQt(source.path.native()), toQt(source.path.filename().native()));
    askForOptions(source, {message.toStdString() + '.', failure.parameter});
    return;
  }
  const QString text =
      tr("Cannot open %1.").arg((isFile ? "" : toQt(source.name) + ": ") + toQt(failure.message));
  askWhetherThere(workspace_->jobs(), this, source.path, [=, this](bool isThere) {
    banner_->addError(
        text, isFile && (isThere || source.cells) ? remediesFor(source, {failure.parameter}) : Remedies());
  });
}

Opener::Remedies Opener::remediesFor(const model::Node& source, const std::vector<std::string>& parameters) {
  Remedies remedies;
  for (const std::string& parameter : std::set(parameters.begin(), parameters.end())) {
    if (flagRemedy(parameter).isEmpty()) continue;
    Json options = source.parameters;
    options[parameter] = options[parameter] != true;
    remedies.push_back({flagRemedy(parameter), [this, source, options] { openAgain(source, options); }});
  }
  remedies.push_back({tr("Reading options…"), [this, source, first = parameters.front()] {
                        askForOptions(source, {.parameter = first});
                      }});
  return remedies;
}

// The dialog must not block in exec(), since the failure that opens it is still being delivered.
void Opener::askForOptions(const model::Node& source, const Failure& reason) {
  auto* dialog = new ImportDialog(workspace_->jobs(), source, reason, banner_->window());
  connect(dialog, &QDialog::accepted, this, [this, dialog, source] { openAgain(source, dialog->options()); });
  connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
  dialog->open();
}

void Opener::openAgain(const model::Node& source, Json options) {
  const model::Document& document = workspace_->document();
  const std::string name = nameWithPart(source.path, options);
  // A second tab would leave the steps that read this one with the old reading.
  if (workspace_->isOpen(source.id) && isOtherTable(document, source.id)) {
    const std::string before = nameWithPart(source.path, document.at(source.id).parameters);
    // A name that the user gave stays.
    const bool renames = name != before && document.at(source.id).name.starts_with(before);
    const std::string unused = document.unusedName(name);
    workspace_->session().edit(tr("Read %1 Again").arg(toQt(source.name)), [&](model::Document& changed) {
      changed.change(source.id, [&](model::Node& node) {
        if (renames) node.name = unused;
        node.parameters = options;
        node.fingerprint = "";
      });
    });
    return;
  }
  workspace_->open(
      {.name = name, .path = source.path, .parameters = std::move(options), .cells = source.cells});
}

}  // namespace warplens::gui
