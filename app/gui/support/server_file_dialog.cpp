#include "app/gui/support/server_file_dialog.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QDateTime>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>

#include "app/gui/support/preview_pane.hpp"
#include "app/model/project/project.hpp"
#include "base/format.hpp"
#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {

using widgets::toQt;

namespace {

constexpr int entryRole = Qt::UserRole;

bool isZarrName(const std::filesystem::path& path) {
  return io::hasExtension(path, ".zarr");
}

}  // namespace

std::filesystem::path withoutTilde(const QString& path) {
  return (path == "~" || path.startsWith("~/") ? '.' + path.mid(1) : path).toStdString();
}

ServerFileDialog::ServerFileDialog(Jobs& jobs, FileRequest request, QWidget* parent)
    : QDialog(parent),
      request_(std::move(request)),
      host_(toQt(jobs.engine().host())),
      places_(keyFor(jobs.engine().host(), "places")),
      path_(new QLineEdit),
      entries_(new QTreeWidget),
      preview_(new PreviewPane),
      name_(new QLineEdit(request_.firstName())),
      filter_(new QComboBox),
      note_(widgets::wrappingLabel({}, "muted")),
      browsing_(jobs),
      previewing_(jobs, Channel::Outdated::finishesIfQuick),
      checking_(jobs) {
  setWindowTitle(tr("%1 – on %2").arg(request_.title, host_));
  resize(QSize(fontMetrics().averageCharWidth() * 140, 620).boundedTo(parent->window()->size()));
  entries_->setAccessibleName(tr("Files"));
  entries_->setHeaderLabels({tr("Name"), tr("Size"), tr("Changed")});
  entries_->setRootIsDecorated(false);
  entries_->setUniformRowHeights(true);
  entries_->header()->setStretchLastSection(false);
  entries_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  entries_->setColumnWidth(2, fontMetrics().horizontalAdvance("8888-88-88 88:88") + 24);
  if (request_.mode == QFileDialog::ExistingFiles)
    entries_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  connect(entries_, &QTreeWidget::itemSelectionChanged, this, &ServerFileDialog::followSelection);
  connect(entries_, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
    const model::FolderEntry& entry = listing_.entries.at(item->data(0, entryRole).toInt());
    if (entry.isFolder && !isZarrName(entry.name)) {
      browse(listing_.folder / entry.name);
    } else {
      accept();
    }
  });

  auto* middle = new QSplitter(Qt::Vertical);
  middle->addWidget(entries_);
  middle->addWidget(preview_);
  middle->setSizes({300, 200});
  preview_->setVisible(!request_.isToSave());
  auto* body = new QHBoxLayout;
  body->addWidget(makePlaces());
  body->addWidget(middle, 1);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(makePathBar());
  layout->addLayout(body, 1);
  layout->addWidget(note_);
  layout->addLayout(makeFoot());

  const auto tell = [this](const Failure& failure) {
    note_->setText(widgets::asSentence(toQt(failure.message)));
  };
  connect(&checking_, &Channel::failed, this, tell);
  connect(&browsing_, &Channel::failed, this, [this, tell](const Failure& failure) {
    tell(failure);
    // The folder of last time may have gone.
    if (listing_.folder.empty() && path_->text() != ".") browse(".");
  });
  connect(&previewing_, &Channel::failed, this, [this](const Failure& failure) {
    preview_->showMessage(widgets::asSentence(toQt(failure.message)));
  });
  browse(places_.entries().value(0, ".").toStdString());
  if (jobs.engine().link().phase != LinkState::Phase::connected)
    note_->setText(tr("%1 is not connected yet.").arg(host_));
  name_->setFocus();
  name_->setSelection(0, static_cast<int>(request_.stem.size()));
}

QWidget* ServerFileDialog::makePlaces() {
  auto* list = new QListWidget;
  list->setAccessibleName(tr("Places"));
  list->setFixedWidth(fontMetrics().averageCharWidth() * 26);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  const auto add = [&](const QString& name, const QString& path) {
    auto* item = new QListWidgetItem(widgets::icon("open"), name, list);
    item->setData(entryRole, path);
    item->setToolTip(widgets::plainToolTip(path == "." ? name : path));
  };
  add(tr("Home"), ".");
  add(tr("All files (/)"), "/");
  if (!places_.entries().isEmpty())
    (new QListWidgetItem(tr("Recent places"), list))->setFlags(Qt::NoItemFlags);
  for (const QString& path : places_.entries())
    add(path.section('/', -1, -1, QString::SectionSkipEmpty), path);
  const auto go = [this](const QListWidgetItem* item) {
    if (item->flags() != Qt::NoItemFlags) browse(item->data(entryRole).toString().toStdString());
  };
  connect(list, &QListWidget::itemClicked, this, go);
  connect(list, &QListWidget::itemActivated, this, go);
  return list;
}

QLayout* ServerFileDialog::makePathBar() {
  QToolButton* up = widgets::iconButton("up", tr("Parent folder"));
  up->setShortcut(tr("Alt+Up"));
  connect(up, &QToolButton::clicked, this, [this] { browse(listing_.folder.parent_path()); });
  path_->setAccessibleName(tr("Folder"));
  connect(path_, &QLineEdit::returnPressed, this, [this] { browse(withoutTilde(path_->text())); });
  auto* bar = new QHBoxLayout;
  bar->addWidget(widgets::plainLabel(host_, "heading"));
  bar->addWidget(path_, 1);
  bar->addWidget(up);
  return bar;
}

QLayout* ServerFileDialog::makeFoot() {
  name_->setObjectName("fileNameEdit");
  connect(name_, &QLineEdit::returnPressed, this, &ServerFileDialog::accept);
  connect(name_, &QLineEdit::textEdited, this, [this] {
    const QSignalBlocker blocker(entries_->selectionModel());
    entries_->clearSelection();
    entries_->viewport()->update();
  });
  for (const FileFilter& filter : request_.filters)
    filter_->addItem(request_.isToSave() ? filter.text() : filter.name);
  connect(filter_, &QComboBox::currentIndexChanged, this, [this] {
    if (request_.isToSave()) changeExtension();
    showEntries();
  });
  const QString verb = request_.mode == QFileDialog::Directory ? tr("Choose") : tr("Open");
  auto* take = widgets::withRole(new QPushButton(request_.isToSave() ? tr("Save") : verb), "primary");
  auto* cancel = new QPushButton(tr("Cancel"));
  auto* local =
      new QPushButton(request_.isToSave() ? tr("Save on This Computer…") : tr("Send from This Computer…"));
  connect(take, &QPushButton::clicked, this, &ServerFileDialog::accept);
  connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
  connect(local, &QPushButton::clicked, this, [this] { done(wantsThisComputer); });
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(local);
  buttons->addStretch();
  buttons->addWidget(cancel);
  buttons->addWidget(take);
  // Enter has a meaning of its own in each of the lists and boxes.
  for (QPushButton* button : {take, cancel, local}) button->setAutoDefault(false);

  auto* form = new QFormLayout;
  form->addRow(tr("&Name"), name_);
  form->addRow(tr("&Type"), filter_);
  form->setRowVisible(filter_, !request_.filters.isEmpty());
  form->addRow(buttons);
  if (!request_.mayBeLocal) local->hide();
  return form;
}

void ServerFileDialog::browse(const std::filesystem::path& folder) {
  path_->setText(toQt(folder.native()));
  browsing_.ask(tr("Listing a folder"), model::ListFolderQuery{folder}, [this](model::FolderListing listing) {
    entries_->clear();
    listing_ = std::move(listing);
    path_->setText(toQt(listing_.folder.native()));
    note_->setText(listing_.isCut ? tr("Only %1 of its files are listed. Type the name of any other.")
                                        .arg(toQt(formatCount(std::ssize(listing_.entries))))
                                  : QString());
    showEntries();
  });
}

void ServerFileDialog::showEntries() {
  const QStringList extensions = request_.filters.value(filter_->currentIndex()).extensions;
  const QIcon folderIcon = widgets::icon("open");
  QPixmap blank(32, 32);
  blank.fill(Qt::transparent);
  const QIcon noIcon(blank);
  QList<QTreeWidgetItem*> items;
  for (int place = 0; place < std::ssize(listing_.entries); ++place) {
    const model::FolderEntry& entry = listing_.entries[place];
    const QString name = toQt(entry.name);
    const auto fits = [&](const QString& extension) { return name.endsWith(extension, Qt::CaseInsensitive); };
    if (!entry.isFolder && !extensions.isEmpty() && std::ranges::none_of(extensions, fits)) continue;
    auto* item = items.emplace_back(new QTreeWidgetItem(
        {name, entry.isFolder ? QString() : toQt(formatBytes(std::max<Index>(0, entry.bytes))),
         QDateTime::fromSecsSinceEpoch(entry.modified).toString("yyyy-MM-dd HH:mm")}));
    item->setData(0, entryRole, place);
    item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    item->setDisabled(!entry.isFolder && request_.mode == QFileDialog::Directory);
    item->setIcon(0, entry.isFolder ? folderIcon : noIcon);
  }
  entries_->clear();
  entries_->addTopLevelItems(items);
  previewing_.invalidate();
  preview_->showMessage(tr("Click a file to see its first rows, or a slice."));
}

void ServerFileDialog::followSelection() {
  const QList<QTreeWidgetItem*> items = entries_->selectedItems();
  if (items.isEmpty()) return;
  const model::FolderEntry& entry = listing_.entries.at(items.back()->data(0, entryRole).toInt());
  const bool isPlainFolder = entry.isFolder && !isZarrName(entry.name);
  if (request_.isToSave() && isPlainFolder) return;
  name_->setText(items.size() == 1 ? toQt(entry.name) : QString());
  const bool mayBeData = !isPlainFolder || request_.mode == QFileDialog::Directory;
  if (!request_.isToSave() && mayBeData && !model::isProjectFile(entry.name)) {
    preview(listing_.folder / entry.name);
  } else {
    previewing_.invalidate();
    preview_->showMessage({});
  }
}

void ServerFileDialog::preview(const std::filesystem::path& path) {
  preview_->showMessage(tr("Looking at the file…"));
  previewing_.ask(tr("Previewing %1").arg(toQt(path.filename().native())),
                  model::PreviewQuery{path, model::Json::object()}, [this](const model::FilePreview& seen) {
                    if (previewing_.isBusy()) return;
                    if (seen.rows)
                      preview_->showRows(*seen.rows, [](const std::string& /*name*/) { return true; });
                    if (seen.slice) preview_->showSlice(*seen.slice);
                    if (seen.failure) preview_->showMessage(toQt(seen.failure->message) + '.');
                  });
}

void ServerFileDialog::changeExtension() {
  QString name = name_->text();
  if (const io::FileType* type = io::fileTypeOf(name.toStdString())) {
    const QStringList extensions = FileFilter::of(*type).extensions;
    name.chop(std::ranges::find_if(extensions, [&](const QString& one) {
                return name.endsWith(one, Qt::CaseInsensitive);
              })->size());
  }
  if (!name.isEmpty()) name_->setText(name + request_.filters.at(filter_->currentIndex()).extensions.front());
}

io::Paths ServerFileDialog::namedPaths() const {
  io::Paths paths;
  for (const QTreeWidgetItem* item : entries_->selectedItems())
    paths.push_back(listing_.folder / listing_.entries.at(item->data(0, entryRole).toInt()).name);
  if (!paths.empty() && !request_.isToSave()) return paths;
  const QString name = name_->text();
  if (name.isEmpty())
    return request_.mode == QFileDialog::Directory ? io::Paths{listing_.folder} : io::Paths();
  paths = {name.startsWith('~') ? withoutTilde(name) : listing_.folder / name.toStdString()};
  // The name may be a folder's, and is otherwise given the extension.
  if (request_.isToSave() && !paths.front().has_extension()) {
    paths.emplace_back(paths.front().native() +
                       request_.filters.at(filter_->currentIndex()).extensions.front().toStdString());
  }
  return paths;
}

void ServerFileDialog::accept() {
  const io::Paths paths = namedPaths();
  if (paths.empty()) return;
  checking_.ask(tr("Looking for the file"), model::PathsQuery{paths},
                [this](std::vector<model::PathFacts> named) {
                  // It may ask a question, which must not hold up the delivery.
                  QMetaObject::invokeMethod(
                      this, [this, named = std::move(named)] { take(named); }, Qt::QueuedConnection);
                });
}

bool ServerFileDialog::isMeantAsData(const model::PathFacts& one) const {
  return !one.isFolder || request_.mode == QFileDialog::Directory || isZarrName(one.path);
}

void ServerFileDialog::take(const std::vector<model::PathFacts>& named) {
  if (named.empty() || !isVisible()) return;
  if (!isMeantAsData(named.front()) && (named.size() == 1 || request_.isToSave())) {
    name_->setText(request_.firstName());
    browse(named.front().path);
    return;
  }
  chosen_.clear();
  for (const model::PathFacts& one : std::span(named).last(request_.isToSave() ? 1 : named.size())) {
    if (!request_.isToSave() && (!one.exists || (request_.mode == QFileDialog::Directory && !one.isFolder))) {
      note_->setText((request_.mode == QFileDialog::Directory ? tr("There is no folder %1 on %2.")
                                                              : tr("There is no %1 on %2."))
                         .arg(toQt(one.path.native()), host_));
      return;
    }
    if (request_.isToSave() && one.exists && !mayReplace(one.path)) return;
    chosen_ << toQt(one.path.native());
  }
  places_.remember(toQt(named.back().path.parent_path().native()));
  QDialog::accept();
}

bool ServerFileDialog::mayReplace(const std::filesystem::path& path) {
  QMessageBox box(
      QMessageBox::Warning, request_.title,
      tr("%1 already exists on %2. Do you want to replace it?").arg(toQt(path.filename().native()), host_),
      QMessageBox::Yes | QMessageBox::No, this);
  box.setTextFormat(Qt::PlainText);
  box.setDefaultButton(QMessageBox::No);
  return box.exec() == QMessageBox::Yes;
}

}  // namespace warplens::gui
