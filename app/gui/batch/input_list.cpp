#include "app/gui/batch/input_list.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDir>
#include <QDropEvent>
#include <QListWidget>
#include <QPushButton>

#include "app/gui/import/opener.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/gui/support/send_to_server.hpp"
#include "app/model/stand_ins.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

using widgets::toQt;

namespace {

io::Paths pathsOf(const std::vector<model::PathFacts>& inputs) {
  io::Paths paths(inputs.size());
  std::ranges::transform(inputs, paths.begin(), &model::PathFacts::path);
  return paths;
}

}  // namespace

InputList::InputList(Jobs& jobs, model::InputSearch search)
    : jobs_(&jobs),
      search_(std::move(search)),
      channel_(jobs, Channel::Outdated::finishesIfQuick),
      list_(new QListWidget),
      count_(widgets::wrappingLabel({}, "muted")) {
  setAcceptDrops(true);
  list_->setAccessibleName(tr("Files"));
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  list_->setUniformItemSizes(true);
  list_->setTextElideMode(Qt::ElideMiddle);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  auto* buttons = new QHBoxLayout;
  const auto addButton = [&](const QString& text, const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, act);
    buttons->addWidget(button);
    return button;
  };
  addButton(tr("Add Files…"), [this] { add(askForFiles(this)); });
  addButton(tr("Add Folder…"), [this] { add({askForFolder(this, tr("Add all the data in a folder"))}); });
  QPushButton* remove = addButton(tr("Remove"), [this] { removeSelected(); });
  remove->setShortcut(QKeySequence::Delete);
  remove->setEnabled(false);
  connect(list_, &QListWidget::itemSelectionChanged, remove,
          [this, remove] { remove->setEnabled(!list_->selectedItems().isEmpty()); });
  buttons->addWidget(count_, 1);
  count_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

  auto* joins = new QCheckBox(search_.kind == DataKind::volume
                                  ? tr("The images in a folder are the slices of one scan")
                                  : tr("The Parquet files in a folder are the parts of one table"));
  joins->setChecked(search_.joinsParts);
  connect(joins, &QCheckBox::toggled, this, [this](bool isOn) {
    search_.joinsParts = isOn;
    this->search();
  });
  connect(&channel_, &Channel::cancelled, this, [this] { list(listed_); });
  connect(&channel_, &Channel::failed, this, [this](const Failure& failure) {
    list(listed_);
    count_->setText(widgets::asSentence(toQt(failure.message)));
  });

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(buttons);
  layout->addWidget(list_, 1);
  layout->addWidget(joins);
  list({});
}

void InputList::add(const QStringList& paths) {
  for (const QString& given : paths) {
    if (given.isEmpty()) continue;
    const std::filesystem::path& path = chosen_.emplace_back(QDir::cleanPath(given).toStdString());
    std::erase_if(removed_, [&](const std::filesystem::path& removed) {
      return std::ranges::mismatch(path, removed).in1 == path.end();
    });
  }
  search();
}

void InputList::removeSelected() {
  for (const QModelIndex& index : list_->selectionModel()->selectedRows())
    removed_.insert(listed_.at(index.row()).path);
  list(listed_);
}

void InputList::search() {
  count_->setText(tr("Looking for files…"));
  channel_.ask(tr("Looking for files"), model::FindInputsQuery{chosen_, search_},
               [this](std::vector<model::PathFacts> found) { list(std::move(found)); });
  emit changed();
}

io::Paths InputList::inputs() const {
  return channel_.isBusy() ? io::Paths() : pathsOf(listed_);
}

void InputList::list(std::vector<model::PathFacts> found) {
  std::erase_if(found, [&](const model::PathFacts& input) { return removed_.contains(input.path); });
  listed_ = std::move(found);
  const std::vector<std::string> names = model::namesOfInputs(pathsOf(listed_));
  list_->clear();
  for (std::size_t row = 0; row < names.size(); ++row) {
    const bool isFolder = listed_[row].isFolder;
    auto* item = new QListWidgetItem(toQt(names[row]) + (isFolder ? tr("  (a whole folder)") : ""), list_);
    item->setToolTip(widgets::plainToolTip(toQt(listed_[row].path.native())));
  }
  const std::string noun = search_.kind == DataKind::volume ? "scan" : "table";
  count_->setText(chosen_.empty() ? tr("Or drop them here") : toQt(formatCount(std::ssize(names), noun)));
  emit changed();
}

void InputList::dragEnterEvent(QDragEnterEvent* event) {
  if (localFiles(*event->mimeData()).isEmpty()) return;
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void InputList::dropEvent(QDropEvent* event) {
  // The program that dropped them waits until this returns.
  jobs_->inNextTurn(
      this, [this, paths = localFiles(*event->mimeData())] { add(sendToServer(this, *jobs_, paths)); });
  event->setDropAction(Qt::CopyAction);  // After a move, a file manager would delete the files.
  event->accept();
}

}  // namespace warplens::gui
