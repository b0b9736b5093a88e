#include "widgets/table/rows_view.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>
#include <QWheelEvent>
#include <algorithm>

#include "widgets/table/table_look.hpp"

namespace warplens::widgets {

RowsView::RowsView(QWidget* parent)
    : QWidget(parent), model_(new PageModel(this)), table_(new QTableView), scrollBar_(new QScrollBar) {
  table_->setModel(model_);
  table_->setAccessibleName(tr("Rows"));
  applyTableLook(*table_);
  table_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  // A click on a heading sorts, and does not choose every row.
  table_->horizontalHeader()->disconnect(SIGNAL(sectionPressed(int)), table_);
  table_->horizontalHeader()->disconnect(SIGNAL(sectionEntered(int)), table_);
  connect(table_->horizontalHeader(), &QHeaderView::sectionClicked, this, &RowsView::sortRequested);
  connect(table_, &QTableView::activated, this,
          [this](const QModelIndex& index) { emit rowActivated(page().placeOf(index.row())); });
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
    std::vector<Index> places;
    for (const QModelIndex& index : table_->selectionModel()->selectedRows())
      places.push_back(page().placeOf(index.row()));
    if (!places.empty()) emit rowsChosen(places);
  });
  table_->setContextMenuPolicy(Qt::ActionsContextMenu);
  table_->addAction(tr("&Sort by This Column"), this, [this] {
    if (table_->currentIndex().isValid()) emit sortRequested(table_->currentIndex().column());
  });
  table_->installEventFilter(this);
  table_->viewport()->installEventFilter(this);

  scrollBar_->setAccessibleName(tr("First row shown"));
  connect(scrollBar_, &QScrollBar::valueChanged, this,
          [this](int notch) { scrollTo(notch * rowsPerNotch()); });

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(table_);
  layout->addWidget(scrollBar_);
}

int RowsView::countWanted() const {
  return std::max(1, table_->viewport()->height() / table_->verticalHeader()->defaultSectionSize());
}

Index RowsView::lastFirst() const {
  return std::max<Index>(0, page().total - countWanted());
}

// A scroll bar counts in an int.
Index RowsView::rowsPerNotch() const {
  return 1 + (page().total >> 30);
}

void RowsView::setPage(Page page) {
  const bool newColumns =
      !std::ranges::equal(page.rows.columns, this->page().rows.columns, {}, &Column::name, &Column::name);
  std::vector<int> widths(page.rows.columns.size());
  for (int column = 0; !newColumns && column < std::ssize(widths); ++column)
    widths[column] = table_->columnWidth(column);
  if (page.first != this->page().first || page.places != this->page().places) table_->clearSelection();
  model_->setPage(std::move(page));

  constexpr int measuredColumns = 200;
  for (int column = 0; column < std::ssize(widths); ++column) {
    if (newColumns && column < measuredColumns) {
      table_->resizeColumnToContents(column);
      widths[column] = std::clamp(table_->columnWidth(column) + 16, 80, 280);
    }
    if (widths[column] > 0) table_->setColumnWidth(column, widths[column]);
  }
  scrollTo(first_);  // The table may have become shorter.
}

void RowsView::scrollTo(Index first) {
  const Index before = std::exchange(first_, std::clamp<Index>(first, 0, lastFirst()));
  updateScrollBar();
  if (first_ != before) emit pageWanted();
}

void RowsView::reveal(Index row) {
  if (row < first_ || row >= first_ + countWanted()) scrollTo(row - countWanted() / 2);
}

void RowsView::clearChosen() {
  table_->clearSelection();
}

void RowsView::updateScrollBar() {
  const QSignalBlocker blocker(scrollBar_);
  scrollBar_->setRange(0, static_cast<int>(divideUp(lastFirst(), rowsPerNotch())));
  scrollBar_->setPageStep(countWanted());
  scrollBar_->setValue(static_cast<int>(divideUp(first_, rowsPerNotch())));
  scrollBar_->setVisible(lastFirst() > 0);
}

bool RowsView::scrollByKey(int key) {
  const int row = table_->currentIndex().row();
  switch (key) {
    case Qt::Key_PageDown: scrollTo(first_ + countWanted()); return true;
    case Qt::Key_PageUp: scrollTo(first_ - countWanted()); return true;
    case Qt::Key_Home: scrollTo(0); return true;
    case Qt::Key_End: scrollTo(lastFirst()); return true;
    case Qt::Key_Down: scrollTo(first_ + (row == countWanted() - 1 ? 1 : 0)); return false;
    case Qt::Key_Up: scrollTo(first_ - (row == 0 ? 1 : 0)); return false;
    default: return false;
  }
}

bool RowsView::eventFilter(QObject* watched, QEvent* event) {
  if (const auto* key = dynamic_cast<QKeyEvent*>(event);
      key != nullptr && event->type() == QEvent::KeyPress) {
    return scrollByKey(key->key());
  }
  if (watched != table_->viewport()) return false;
  if (const auto* wheel = dynamic_cast<QWheelEvent*>(event);
      wheel != nullptr && wheel->angleDelta().y() != 0) {
    const auto [rows, remainder] =
        std::div(wheelRemainder_ + wheel->angleDelta().y(), QWheelEvent::DefaultDeltasPerStep / 3);
    wheelRemainder_ = remainder;
    scrollTo(first_ - rows);
    return true;
  }
  if (const auto* resize = dynamic_cast<QResizeEvent*>(event);
      resize != nullptr && resize->size().height() != resize->oldSize().height()) {
    emit pageWanted();
  }
  return false;
}

QString RowsView::chosenRowsAsText() const {
  std::vector<int> rows;
  for (const QModelIndex& index : table_->selectionModel()->selectedRows()) rows.push_back(index.row());
  std::ranges::sort(rows);
  return rows.empty() ? QString() : model_->asText(rows);
}

}  // namespace warplens::widgets
