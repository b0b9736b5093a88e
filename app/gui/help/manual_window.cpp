#include "app/gui/help/manual_window.hpp"

#include <QBoxLayout>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QTextDocumentFragment>

#include "widgets/chrome/buttons.hpp"
#include "widgets/chrome/markdown_view.hpp"

namespace warplens::gui {
namespace {

constexpr int pageRole = Qt::UserRole;
constexpr int pageTextRole = Qt::UserRole + 1;

QString manualText(const QString& path) {
  QFile file(":/manual/" + path);
  return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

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
      pages_(new QListWidget),
      noneFound_(widgets::wrappingLabel(tr("No page has this text."), "muted")),
      view_(new widgets::MarkdownView) {
  setWindowTitle(tr("WarpLens Manual"));
  resize(QSize(1100, 860).boundedTo(screen()->availableSize() * 0.9));
  pages_->setAccessibleName(tr("Pages"));
  pages_->setFixedWidth(fontMetrics().averageCharWidth() * 32);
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
  side->addWidget(pages_);
  auto* layout = new QHBoxLayout(this);
  layout->addLayout(side);
  layout->addWidget(view_, 1);

  listPages();
  connect(pages_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
    if (item == nullptr) return;
    view_->setSource(addressOf(item->data(pageRole).toString()));
    view_->showNextSought();
  });
  connect(view_, &QTextBrowser::sourceChanged, this, &ManualWindow::markShownPage);
  pages_->setCurrentRow(0);
  view_->setFocus();
}

void ManualWindow::listPages() {
  const QRegularExpression row(R"(^\| \[(.+?)\]\(docs/(.+?)\))", QRegularExpression::MultilineOption);
  for (const QRegularExpressionMatch& page : row.globalMatch(manualText("README.md"))) {
    auto* item = new QListWidgetItem(page.captured(1), pages_);
    item->setData(pageRole, page.captured(2));
    item->setData(pageTextRole,
                  QTextDocumentFragment::fromMarkdown(manualText("docs/" + page.captured(2))).toPlainText());
  }
}

void ManualWindow::search(const QString& text) {
  QList<QListWidgetItem*> found;
  for (int row = 0; row < pages_->count(); ++row) {
    QListWidgetItem* item = pages_->item(row);
    item->setHidden(!item->data(pageTextRole).toString().contains(text, Qt::CaseInsensitive));
    if (!item->isHidden()) found << item;
  }
  noneFound_->setVisible(found.isEmpty());
  if (!found.isEmpty() && !found.contains(pages_->currentItem())) pages_->setCurrentItem(found.front());
  view_->setSought(text);
}

void ManualWindow::markShownPage(const QUrl& page) {
  const QSignalBlocker blocker(pages_);
  for (int row = 0; row < pages_->count(); ++row) {
    if (pages_->item(row)->data(pageRole) == page.fileName()) pages_->setCurrentRow(row);
  }
}

}  // namespace warplens::gui
