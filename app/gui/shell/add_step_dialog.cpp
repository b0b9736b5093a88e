#include "app/gui/shell/add_step_dialog.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QTreeWidget>
#include <QVBoxLayout>

#include "app/gui/support/file_dialogs.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/table/column_delegate.hpp"

namespace warplens::gui {
namespace {

constexpr int analysisRole = widgets::ColumnDelegate::linesRole + 1;

/// These are in the order of model::Purpose.
constexpr std::array purposeTitles{"Clean",   "Columns",           "Summarise", "Combine", "Cluster", "Chart",
                                   "Prepare", "Limit to a region", "Segment",   "Refine",  "Measure"};

const model::Descriptor& analysisOf(const QTreeWidgetItem& item) {
  return model::findAnalysis(item.data(0, analysisRole).toString().toStdString());
}

/// It is 0 unless every word is found. A word counts for most in the title, and least in the help.
int relevanceOf(const model::Descriptor& analysis, const QStringList& words) {
  int relevance = 1;
  for (const QString& word : words) {
    const auto has = [&](const std::string& text) {
      return (' ' + widgets::toQt(text)).contains(' ' + word, Qt::CaseInsensitive);
    };
    if (!has(analysis.title) && !has(analysis.keywords) && !has(analysis.help)) return 0;
    relevance += (has(analysis.title) ? 4 : 0) + (has(analysis.keywords) ? 2 : 0);
  }
  return relevance;
}

std::optional<OtherData> askForOtherData(QWidget* parent, const Workspace& workspace, NodeId data) {
  const std::vector<NodeId> tables = otherDataFor(workspace, data);
  const DataKind kind = workspace.kindOf(data);
  if (!tables.empty()) {
    QDialog dialog(parent);
    dialog.setWindowTitle(kind == DataKind::table ? QObject::tr("Choose the other table")
                                                  : QObject::tr("Choose the mask or the labels"));
    auto* list = new QListWidget;
    list->setAccessibleName(dialog.windowTitle());
    for (const NodeId table : tables) {
      new QListWidgetItem(widgets::icon(nameOf(kind)), widgets::toQt(workspace.document().at(table).name),
                          list);
    }
    new QListWidgetItem(widgets::icon("open"), QObject::tr("Open a file…"), list);
    list->setCurrentRow(list->count() - 2);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(widgets::plainLabel(dialog.windowTitle(), "heading"));
    layout->addWidget(list);
    QObject::connect(list, &QListWidget::itemClicked, &dialog, &QDialog::accept);
    QObject::connect(list, &QListWidget::itemActivated, &dialog, &QDialog::accept);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    if (list->currentRow() < std::ssize(tables)) return tables[list->currentRow()];
  }
  const QString path = askForFile(parent, kind);
  return path.isEmpty() ? std::nullopt : std::optional<OtherData>(std::filesystem::path(path.toStdString()));
}

}  // namespace

AddStepDialog::AddStepDialog(const model::Profile& profile, DataKind kind, QWidget* parent)
    : QDialog(parent),
      search_(new QLineEdit),
      noneFound_(widgets::plainLabel(tr("No step for this data has all these words."), "muted")),
      list_(new QTreeWidget) {
  setWindowTitle(tr("Add a step"));
  resize(fontMetrics().averageCharWidth() * 96, std::min(640, parent->window()->height() - 60));
  search_->setPlaceholderText(kind == DataKind::table ? tr("Search, such as filter, pivot or lookup")
                                                      : tr("Search, such as ROI, watershed or thickness"));
  search_->setAccessibleName(tr("Search"));
  search_->installEventFilter(this);
  list_->setAccessibleName(tr("Steps"));
  list_->setHeaderHidden(true);
  list_->setRootIsDecorated(false);
  list_->setItemsExpandable(false);
  list_->setIndentation(10);
  list_->setItemDelegate(new widgets::ColumnDelegate(this));
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  for (const char* title : purposeTitles) {
    auto* heading = new QTreeWidgetItem(list_, {tr(title)});
    heading->setFlags(Qt::ItemIsEnabled);
    heading->setFont(0, bold);
  }
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    if (!profile.suggestions.contains(analysis.id)) continue;
    auto* item = new QTreeWidgetItem(list_->topLevelItem(static_cast<int>(analysis.purpose)),
                                     {widgets::toQt(analysis.title)});
    item->setIcon(0, widgets::icon(analysis.icon));
    item->setData(0, widgets::ColumnDelegate::linesRole, QStringList{widgets::toQt(analysis.help) + '.'});
    item->setData(0, analysisRole, widgets::toQt(analysis.id));
  }
  list_->expandAll();

  auto* layout = new QVBoxLayout(this);
  layout->addWidget(search_);
  layout->addWidget(noneFound_);
  layout->addWidget(list_);
  const auto take = [this] {
    if (!chosen().empty()) accept();
  };
  connect(search_, &QLineEdit::textChanged, this, &AddStepDialog::search);
  connect(search_, &QLineEdit::returnPressed, this, take);
  connect(list_, &QTreeWidget::itemClicked, this, take);
  connect(list_, &QTreeWidget::itemActivated, this, take);
  search();
}

std::string AddStepDialog::chosen() const {
  const QTreeWidgetItem* item = list_->currentItem();
  return item != nullptr ? item->data(0, analysisRole).toString().toStdString() : "";
}

void AddStepDialog::search() {
  const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
  QTreeWidgetItem* best = nullptr;
  int highest = 0;
  for (int group = 0; group < list_->topLevelItemCount(); ++group) {
    QTreeWidgetItem* heading = list_->topLevelItem(group);
    bool hasAny = false;
    for (int i = 0; i < heading->childCount(); ++i) {
      const model::Descriptor& analysis = analysisOf(*heading->child(i));
      // So "look up" finds "lookup".
      const int relevance = std::max(relevanceOf(analysis, words),
                                     words.size() > 1 ? relevanceOf(analysis, {words.join("")}) : 0);
      heading->child(i)->setHidden(relevance == 0);
      hasAny = hasAny || relevance > 0;
      if (relevance > highest) best = heading->child(i);
      highest = std::max(highest, relevance);
    }
    heading->setHidden(!hasAny);
  }
  list_->setCurrentItem(best);
  noneFound_->setVisible(best == nullptr);
}

bool AddStepDialog::eventFilter(QObject* watched, QEvent* event) {
  const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<const QKeyEvent*>(event) : nullptr;
  if (watched != search_ || key == nullptr || (key->key() != Qt::Key_Down && key->key() != Qt::Key_Up))
    return QDialog::eventFilter(watched, event);
  return QApplication::sendEvent(list_, event);
}

void askForStep(QWidget* parent, Workspace& workspace, NodeId data, std::optional<NodeId> before) {
  AddStepDialog dialog(workspace.profile(data), workspace.kindOf(data), parent->window());
  if (dialog.exec() == QDialog::Accepted && workspace.isOpen(data))
    addStepAsking(parent, workspace, data, {.analysis = dialog.chosen(), .before = before});
}

void addStepAsking(QWidget* parent, Workspace& workspace, NodeId data, NewStep step) {
  const model::Descriptor& analysis = model::findAnalysis(step.analysis);
  if (workspace.table(data) == nullptr && analysis.isChart()) {
    workspace.chooseAnalysis(data, step.analysis);
    return;
  }
  if (analysis.otherTableInput() != nullptr || std::ranges::any_of(analysis.inputs, &model::Input::isFile)) {
    step.other = askForOtherData(parent->window(), workspace, data);
    if (!step.other || !workspace.isOpen(data)) return;
  }
  step.awaitsChoice = true;
  addAndShow(workspace, data, step);
}

}  // namespace warplens::gui
