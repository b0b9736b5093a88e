#include "app/gui/help/manual_window.hpp"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScreen>
#include <QTreeWidget>

#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/markdown_view.hpp"

namespace warplens::gui {
namespace {

QUrl addressOf(const QString& page) {
  return {"qrc:/manual/docs/" + page};
}

}  // namespace

void ManualWindow::open(QWidget& parent, const QString& page) {
  auto* window = parent.findChild<ManualWindow*>();
  if (window == nullptr) window = new ManualWindow(&parent);
  window->show();
  window->raise();
  window->activateWindow();
  if (!page.isEmpty()) window->view_->setSource(addressOf(page));
}

ManualWindow::ManualWindow(QWidget* parent)
    : QWidget(parent, Qt::Window),
      contents_(widgets::withRole(new QTreeWidget, "contents")),
      noneFound_(widgets::wrappingLabel(tr("No page has all these words."), "muted")),
      view_(new widgets::MarkdownView) {
  setWindowTitle(tr("WarpLens Manual"));
  resize(QSize(1100, 860).boundedTo(screen()->availableSize() * 0.9));
  contents_->setAccessibleName(tr("Pages"));
  contents_->setFixedWidth(fontMetrics().averageCharWidth() * 44);
  contents_->setHeaderHidden(true);
  contents_->setRootIsDecorated(false);
  contents_->setItemsExpandable(false);
  contents_->setIndentation(12);
  contents_->setUniformRowHeights(true);
  contents_->ensurePolished();  // The first row that is measured gives the height of all.
  view_->setAccessibleName(tr("Manual"));
  noneFound_->hide();

  QToolButton* back = widgets::iconButton("back", tr("Back"));
  back->setShortcut(QKeySequence::Back);
  back->setEnabled(false);
  connect(back, &QToolButton::clicked, view_, &QTextBrowser::backward);
  connect(view_, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
  auto* sought = new QLineEdit;
  sought->setAccessibleName(tr("Search"));
  sought->setPlaceholderText(tr("Search"));
  sought->setClearButtonEnabled(true);
  connect(sought, &QLineEdit::textChanged, this, &ManualWindow::search);
  connect(sought, &QLineEdit::returnPressed, view_, &widgets::MarkdownView::showNextSought);
  addAction({}, QKeySequence::Find, sought, [sought] {
    sought->setFocus();
    sought->selectAll();
  });
  for (const char* keys : {"Ctrl+W", "Esc"}) addAction({}, QKeySequence(keys), this, &QWidget::close);

  auto* tools = new QHBoxLayout;
  tools->addWidget(back);
  tools->addWidget(sought);
  auto* side = new QVBoxLayout;
  side->addLayout(tools);
  side->addWidget(noneFound_);
  side->addWidget(contents_);
  auto* layout = new QHBoxLayout(this);
  layout->addLayout(side);
  layout->addWidget(view_, 1);

  listPages();
  connect(contents_, &QTreeWidget::currentItemChanged, this, &ManualWindow::showPage);
  connect(view_, &QTextBrowser::sourceChanged, this, &ManualWindow::markShownPage);
  contents_->setCurrentItem(entries_.front().item);
  view_->setFocus();
}

void ManualWindow::listPages() {
  QTreeWidgetItem* section = nullptr;
  for (const ManualPage& page : readManual()) {
    if (section == nullptr || section->text(0) != page.section) {
      section = new QTreeWidgetItem(contents_, {page.section});
      section->setFlags(Qt::ItemIsEnabled);
      QFont bold = font();
      bold.setBold(true);
      section->setFont(0, bold);
    }
    auto* item = new QTreeWidgetItem(section, {page.title});
    item->setToolTip(0, page.subject);
    entries_.push_back({page, item});
  }
  contents_->expandAll();
}

void ManualWindow::showPage(const QTreeWidgetItem* item) {
  const auto entry = std::ranges::find(entries_, item, &Entry::item);
  if (entry == entries_.end()) return;
  view_->setSource(addressOf(entry->page.file));
  view_->showNextSought();
}

void ManualWindow::search(const QString& query) {
  QTreeWidgetItem* best = nullptr;
  qsizetype bestScore = 0;
  for (const Entry& entry : entries_) entry.item->parent()->setHidden(true);
  for (const auto& [page, item] : entries_) {
    const qsizetype score = page.relevanceTo(query);
    item->setHidden(score == 0);
    if (score > 0) item->parent()->setHidden(false);
    if (score > bestScore) best = item;
    bestScore = std::max(bestScore, score);
  }
  noneFound_->setVisible(best == nullptr);
  if (best != nullptr && !query.trimmed().isEmpty()) contents_->setCurrentItem(best);
  view_->setSought(query);
}

void ManualWindow::markShownPage(const QUrl& address) {
  const QSignalBlocker blocker(contents_);
  for (const auto& [page, item] : entries_) {
    if (page.file == address.fileName()) contents_->setCurrentItem(item);
  }
}

}  // namespace warplens::gui
