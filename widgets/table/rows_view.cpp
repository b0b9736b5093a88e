#include "widgets/table/rows_view.hpp"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QGuiApplication>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>
#include <QWheelEvent>
#include <algorithm>
#include <map>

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
  table_->setSelectionMode(QAbstractItemView::NoSelection);  // It only shows what is in `chosen_`.
  table_->verticalHeader()->disconnect(SIGNAL(sectionPressed(int)), table_);
  table_->verticalHeader()->disconnect(SIGNAL(sectionEntered(int)), table_);
  table_->verticalHeader()->viewport()->installEventFilter(this);
  if (const auto* corner = table_->findChild<QAbstractButton*>())
    connect(corner, &QAbstractButton::clicked, this, &RowsView::pickAll);
  for (QAbstractItemView* part :
       std::initializer_list<QAbstractItemView*>{table_, table_->horizontalHeader()}) {
    part->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(part, &QWidget::customContextMenuRequested, this, [this, part](QPoint pixel) {
      const bool isByKey = QGuiApplication::mouseButtons() == Qt::NoButton &&
                           !part->viewport()->underMouse() && table_->currentIndex().isValid();
      const int column = isByKey ? table_->currentIndex().column() : table_->columnAt(pixel.x());
      if (column >= 0) {
        emit menuRequested(column, part == table_ && !isByKey ? table_->rowAt(pixel.y()) : -1,
                           part->viewport()->mapToGlobal(pixel));
      }
    });
  }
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
  const auto lookOf = [](const model::ColumnInfo& column) {
    return std::tie(column.name, column.kind, column.holdsPlainIntegers);
  };
  const bool newColumns = !std::ranges::equal(page.columns, this->page().columns, {}, lookOf, lookOf);
  std::vector<int> widths(page.columns.size());
  for (int column = 0; !newColumns && column < std::ssize(widths); ++column)
    widths[column] = table_->columnWidth(column);
  if (page.total != this->page().total) chosen_ = {};
  model_->setPage(std::move(page));
  showChosen();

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
  chosen_ = {};
  showChosen();
}

void RowsView::pick(Index row, Qt::KeyboardModifiers modifiers) {
  if (page().total == 0) return;
  row = std::clamp<Index>(row, 0, page().total - 1);
  const std::vector<ChosenRows::Range> before = chosen_.ranges();
  chosen_.pick(row, modifiers);
  scrollTo(std::clamp(first_, row - countWanted() + 1, row));
  showChosen();
  if (chosen_.ranges() != before) emit rowsChosen();
}

void RowsView::pickAll() {
  chosen_.pickAll(page().total);
  showChosen();
  emit rowsChosen();
}

void RowsView::showChosen() {
  QItemSelection shown;
  QItemSelectionModel& selection = *table_->selectionModel();
  for (int row = 0; row < model_->rowCount({}); ++row) {
    if (chosen_.contains(page().first + row)) shown.select(model_->index(row, 0), model_->index(row, 0));
    if (chosen_.latest() == page().first + row) {
      selection.setCurrentIndex(model_->index(row, std::max(0, table_->currentIndex().column())),
                                QItemSelectionModel::NoUpdate);
    }
  }
  selection.select(shown, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void RowsView::updateScrollBar() {
  const QSignalBlocker blocker(scrollBar_);
  scrollBar_->setRange(0, static_cast<int>(divideUp(lastFirst(), rowsPerNotch())));
  scrollBar_->setPageStep(countWanted());
  scrollBar_->setValue(static_cast<int>(divideUp(first_, rowsPerNotch())));
  scrollBar_->setVisible(lastFirst() > 0);
}

bool RowsView::followKey(const QKeyEvent& key) {
  if (key.matches(QKeySequence::SelectAll)) {
    pickAll();
    return true;
  }
  const std::map<int, Index> steps{{Qt::Key_Down, 1},
                                   {Qt::Key_Up, -1},
                                   {Qt::Key_PageDown, countWanted()},
                                   {Qt::Key_PageUp, -countWanted()},
                                   {Qt::Key_End, page().total},
                                   {Qt::Key_Home, -page().total}};
  const auto step = steps.find(key.key());
  if (step == steps.end()) return false;
  const bool extends = key.modifiers().testFlag(Qt::ShiftModifier);
  const Index latest = chosen_.latest();
  if (extends && latest >= 0) {
    pick(latest + step->second, Qt::ShiftModifier);
  } else if (key.key() == Qt::Key_Down || key.key() == Qt::Key_Up) {
    pick(latest >= first_ && latest < first_ + countWanted() ? latest + step->second : first_, {});
  } else {
    scrollTo(first_ + step->second);
  }
  return true;
}

void RowsView::followMouse(const QMouseEvent& mouse) {
  const double row = std::floor(mouse.position().y() / table_->verticalHeader()->defaultSectionSize());
  const Index place = page().first + static_cast<Index>(row);
  if (mouse.type() == QEvent::MouseButtonPress && mouse.button() == Qt::LeftButton) {
    if (row < model_->rowCount({})) pick(place, mouse.modifiers());
  } else if (mouse.type() == QEvent::MouseMove && mouse.buttons() == Qt::LeftButton &&
             place != chosen_.latest() && chosen_.latest() >= 0) {
    pick(place, Qt::ShiftModifier);
  }
}

bool RowsView::eventFilter(QObject* watched, QEvent* event) {
  if (const auto* key = dynamic_cast<QKeyEvent*>(event);
      key != nullptr && event->type() == QEvent::KeyPress) {
    return followKey(*key);
  }
  if (const auto* mouse = dynamic_cast<QMouseEvent*>(event); mouse != nullptr && watched != table_)
    followMouse(*mouse);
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

}  // namespace warplens::widgets
