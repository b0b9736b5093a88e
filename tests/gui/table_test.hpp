#pragma once

#include <QComboBox>
#include <QMenu>
#include <QTabBar>
#include <QTableView>
#include <QToolButton>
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

  static widgets::ViewPanel& panelOf(const QWidget& part) {
    auto* panel = qobject_cast<widgets::ViewPanel*>(part.parentWidget());
    return panel != nullptr ? *panel : panelOf(*part.parentWidget());
  }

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

  void clickAt(QWidget& widget, QPointF pixel, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(&widget, Qt::LeftButton, modifiers, pixel.toPoint());
    settle();
  }

  void showDetails(const QString& title) {
    auto& tabs = find<QTabBar>(window, "Details");
    int index = 0;
    while (index < tabs.count() && tabs.tabText(index) != title) ++index;
    ASSERT_LT(index, tabs.count()) << title.toStdString();
    clickAt(tabs, tabs.tabRect(index).center());
  }

  void pick(QComboBox& box, const QString& item) {
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(item), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
    settle();
    EXPECT_EQ(box.currentText(), item);
  }

  void pick(const QString& box, const QString& item) { pick(find<QComboBox>(window, box), item); }

  void chooseFromMenu(const QWidget& within, const QString& button, const QString& item) {
    QMenu& menu = *find<QToolButton>(within, button).menu();
    emit menu.aboutToShow();
    const QList<QAction*> actions = menu.actions();
    const auto found = std::ranges::find(actions, item, [](QAction* one) { return one->text().remove('&'); });
    ASSERT_NE(found, actions.end()) << item.toStdString();
    ASSERT_TRUE((*found)->isEnabled());
    (*found)->trigger();
    settle();
  }

  QLineEdit& condition() { return find<QLineEdit>(window, "Selection"); }

  void selectWhere(const QString& text) {
    type(condition(), text);
    settle();
  }
};

}  // namespace warplens::test
