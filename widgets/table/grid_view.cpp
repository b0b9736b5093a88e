#include "widgets/table/grid_view.hpp"

#include <QContextMenuEvent>
#include <QKeyEvent>
#include <QStyledItemDelegate>
#include <numeric>

#include "base/clipboard_text.hpp"
#include "base/portable.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/table/clipboard.hpp"
#include "widgets/table/table_look.hpp"

namespace warplens::widgets {

namespace {

/// Gives the number that a cell starts with, as in "1,234 (5.6 %)". A cell with none comes after all others.
double leadingNumber(const QString& text) {
  bool isNumber = false;
  const double number = QLocale::c().toDouble(text.section(' ', 0, 0).remove(','), &isNumber);
  return isNumber ? number : -infinity;
}

}  // namespace

class GridView::Model : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  [[nodiscard]] const Grid& grid() const { return grid_; }

  [[nodiscard]] int placeOf(int row) const { return order_[row]; }
  [[nodiscard]] Grid::Cell cellAt(int row, int column) const { return grid_.cell(placeOf(row), column); }

  /// The order goes from descending to ascending, and then back to that of the grid.
  void sortBy(int column) {
    beginResetModel();
    const bool isAgain = column == sortColumn_;
    sortColumn_ = isAgain && isAscending_ ? -1 : column;
    isAscending_ = isAgain && !isAscending_;
    arrange();
    endResetModel();
  }

  /// Gives whether the shape is new.
  bool setGrid(Grid grid) {
    const bool isNew =
        grid.rows != grid_.rows ||
        !std::ranges::equal(grid.headings, grid_.headings, {}, &Grid::Heading::text, &Grid::Heading::text);
    if (isNew) beginResetModel();
    grid_ = std::move(grid);
    if (isNew) sortColumn_ = -1;
    arrange();
    if (isNew) endResetModel();
    if (!isNew && grid_.rows > 0) emit dataChanged(index(0, 0), index(grid_.rows - 1, columnCount({}) - 1));
    return isNew;
  }

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : grid_.rows;
  }
  [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(grid_.headings.size());
  }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    if (!index.isValid()) return {};
    const auto cell = [&] { return cellAt(index.row(), index.column()); };
    const auto ifValid = [](const QColor& color) { return color.isValid() ? QVariant(color) : QVariant(); };
    switch (role) {
      case Qt::DisplayRole: return cell().text;
      case Qt::ToolTipRole: return plainToolTip(cell().toolTip);
      case Qt::DecorationRole: return ifValid(cell().swatch);
      case Qt::BackgroundRole: return ifValid(cell().background);
      case Qt::TextAlignmentRole: return headerData(index.column(), Qt::Horizontal, role);
      default: return {};
    }
  }

  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount({})) return {};
    const Grid::Heading& heading = grid_.headings[section];
    if (role == Qt::DisplayRole && section == sortColumn_) return heading.text + (isAscending_ ? " ▴" : " ▾");
    if (role == Qt::DisplayRole) return heading.text;
    if (role != Qt::TextAlignmentRole) return {};
    return QVariant::fromValue(Qt::AlignVCenter | (heading.overNumbers ? Qt::AlignRight : Qt::AlignLeft));
  }

 private:
  void arrange() {
    order_.resize(grid_.rows);
    std::iota(order_.begin(), order_.end(), 0);
    if (sortColumn_ < 0) return;
    std::vector<std::pair<double, QString>> keys;
    for (const int row : order_) {
      const QString text = grid_.cell(row, sortColumn_).text;
      keys.emplace_back(grid_.headings[sortColumn_].overNumbers ? leadingNumber(text) : 0,
                        text.toCaseFolded());
    }
    std::ranges::stable_sort(
        order_, [&](int a, int b) { return isAscending_ ? keys[a] < keys[b] : keys[b] < keys[a]; });
  }

  Grid grid_;
  std::vector<int> order_;
  int sortColumn_ = -1;
  bool isAscending_ = false;
};

class GridView::Delegate : public QStyledItemDelegate {
 public:
  explicit Delegate(Model* model) : QStyledItemDelegate(model), model_(model) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    if (const auto picture = model_->cellAt(index.row(), index.column()).picture) {
      painter->save();
      picture(*painter, option.rect.adjusted(4, 2, -4, -2));
      painter->restore();
    }
  }

 private:
  const Model* model_;
};

GridView::GridView(const QString& name, QWidget* parent) : QTableView(parent), model_(new Model(this)) {
  setAccessibleName(name);
  setModel(model_);
  applyTableLook(*this);
  setSelectionMode(NoSelection);
  verticalHeader()->hide();
  setItemDelegate(new Delegate(model_));
  connect(horizontalHeader(), &QHeaderView::sectionClicked, model_, &Model::sortBy);
  horizontalHeader()->setResizeContentsPrecision(50);
  connect(this, &QTableView::clicked, this,
          [this](const QModelIndex& index) { emit rowChosen(model_->placeOf(index.row())); });
}

void GridView::contextMenuEvent(QContextMenuEvent* event) {
  const QModelIndex index =
      event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
  if (index.isValid()) emit menuRequested(model_->placeOf(index.row()), event->globalPos());
}

void GridView::keyPressEvent(QKeyEvent* event) {
  const bool chooses =
      event->key() == Qt::Key_Space || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (chooses && currentIndex().isValid()) emit rowChosen(model_->placeOf(currentIndex().row()));
  QTableView::keyPressEvent(event);
}

void GridView::setGrid(Grid grid) {
  const bool isNew = model_->setGrid(std::move(grid));
  constexpr int measuredColumns = 200;
  for (int column = 0; column < std::min(model_->columnCount({}), measuredColumns); ++column) {
    // Otherwise columns only grow, so that they hold still while the numbers follow a drag.
    const int needed = std::max({sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column) + 12,
                                 model_->grid().headings[column].width}) +
                       4;
    if (isNew || needed > columnWidth(column)) setColumnWidth(column, needed);
  }
}

QString GridView::asText() const {
  const Grid& grid = model_->grid();
  const bool guards = guardsFormulas();
  QString text;
  for (int row = -1; row < grid.rows; ++row) {
    QStringList fields;
    for (int column = 0; column < std::ssize(grid.headings); ++column) {
      const Grid::Heading& heading = grid.headings[column];
      const QString field = row < 0 ? heading.text : model_->cellAt(row, column).text;
      fields << QString::fromStdString(
          clipboardField(field.toStdString(), guards && (row < 0 || !heading.overNumbers)));
    }
    text += fields.join('\t') + '\n';
  }
  return text;
}

}  // namespace warplens::widgets
