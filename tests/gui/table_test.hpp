#pragma once

#include <QTableView>
#include <numeric>

#include "tests/gui/window_test.hpp"
#include "tests/support/errors.hpp"
#include "widgets/chrome/view_panel.hpp"
#include "widgets/plots/histogram_plot.hpp"
#include "widgets/plots/scatter_plot.hpp"

namespace warplens::test {

/// The window with a table's views in it.
class TableTest : public WindowTest {
 protected:
  widgets::HistogramPlot& histogram(const QString& column = "x") {
    return find<widgets::HistogramPlot>(window, "Histogram of " + column);
  }

  widgets::ScatterPlot& scatter() { return find<widgets::ScatterPlot>(window); }

  Index rowsInDensity() { return scatter().picture().density.rows(); }

  /// The table in the details that are up.
  QTableView& grid() { return find<QTableView>(find<widgets::ViewPanel>(window, "Details")); }

  /// The cells of one of its rows on the screen; negative from the bottom.
  QStringList cellsOfRow(int row) {
    const QAbstractItemModel& model = *grid().model();
    QStringList cells;
    for (int column = 0; column < model.columnCount(); ++column)
      cells << model.index(row < 0 ? row + model.rowCount() : row, column).data().toString();
    return cells;
  }

  /// Those cells, after the row's number.
  QStringList shownRow(int row) {
    const QAbstractItemModel& model = *grid().model();
    return QStringList{model.headerData(row < 0 ? row + model.rowCount() : row, Qt::Vertical).toString()} +
           cellsOfRow(row);
  }

  QPoint cellPixel(int row) { return grid().visualRect(grid().model()->index(row, 0)).center(); }

  QLineEdit& condition() { return find<QLineEdit>(window, "Selection"); }

  void selectWhere(const QString& text) {
    type(condition(), text);
    settle();
  }
};

}  // namespace warplens::test
