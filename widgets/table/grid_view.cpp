#include "widgets/table/grid_view.hpp"

#include <QKeyEvent>

#include "base/clipboard_text.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/table/clipboard.hpp"
#include "widgets/table/table_look.hpp"

namespace warplens::widgets {

class GridView::Model : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  [[nodiscard]] const Grid& grid() const { return grid_; }

  /// Gives whether the shape is new.
  bool setGrid(Grid grid) {
    const bool isNew =
        grid.rows != grid_.rows ||
        !std::ranges::equal(grid.headings, grid_.headings, {}, &Grid::Heading::text, &Grid::Heading::text);
    if (isNew) beginResetModel();
    grid_ = std::move(grid);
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
    const auto cell = [&] { return grid_.cell(index.row(), index.column()); };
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
    if (role == Qt::DisplayRole) return heading.text;
    if (role != Qt::TextAlignmentRole) return {};
    return QVariant::fromValue(Qt::AlignVCenter | (heading.overNumbers ? Qt::AlignRight : Qt::AlignLeft));
  }

 private:
  Grid grid_;
};

GridView::GridView(const QString& name, QWidget* parent) : QTableView(parent), model_(new Model(this)) {
  setAccessibleName(name);
  setModel(model_);
  applyTableLook(*this);
  setSelectionMode(NoSelection);
  verticalHeader()->hide();
  horizontalHeader()->setSectionsClickable(false);
  horizontalHeader()->setResizeContentsPrecision(50);
  connect(this, &QTableView::clicked, this, &GridView::rowChosen);
}

void GridView::keyPressEvent(QKeyEvent* event) {
  const bool chooses =
      event->key() == Qt::Key_Space || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (chooses && currentIndex().isValid()) emit rowChosen(currentIndex());
  QTableView::keyPressEvent(event);
}

void GridView::setGrid(Grid grid) {
  const bool isNew = model_->setGrid(std::move(grid));
  constexpr int measuredColumns = 200;
  for (int column = 0; column < std::min(model_->columnCount({}), measuredColumns); ++column) {
    // Otherwise columns only grow, so that they hold still while the numbers follow a drag.
    const int needed = std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)) + 4;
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
      const QString field = row < 0 ? heading.text : grid.cell(row, column).text;
      fields << QString::fromStdString(
          clipboardField(field.toStdString(), guards && (row < 0 || !heading.overNumbers)));
    }
    text += fields.join('\t') + '\n';
  }
  return text;
}

}  // namespace warplens::widgets
