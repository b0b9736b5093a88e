#pragma once

#include <QListWidget>
#include <QTreeWidget>

#include "tests/gui/project_test.hpp"
#include "widgets/plots/chart_plot.hpp"

namespace warplens::test {

/// It has what a user does with the mouse on the way from a file to a figure.
class JobTest : public ProjectTest {
 protected:
  /// The 120 rides are six hours apart, by 12 riders. The fare is 10 for cash and 20 for a card, and twice
  /// the miles more. One more ride is absurdly long.
  void openRides() {
    std::string text = "at,rider,payment,miles,fare\n";
    for (int ride = 0; ride < 120; ++ride) {
      const double miles = 1 + ride % 12 + 0.25 * (ride % 4);
      text +=
          std::format("2025-03-{:02} {:02}:30:00,r{:02},{},{},{}\n", 1 + ride / 4, ride % 4 * 6, ride % 12,
                      ride % 3 == 0 ? "cash" : "card", miles, (ride % 3 == 0 ? 10 : 20) + 2 * miles);
    }
    open(folder.write("rides.csv", text + "2025-03-30 18:45:00,r11,,300000,5\n"));
  }

  gui::LiveTable& table() { return *workspace.table(workspace.current()); }
  QTreeWidget& dataList() { return find<QTreeWidget>(window, "Open data"); }

  QTreeWidgetItem& listed(const QString& text) {
    for (QTreeWidgetItemIterator item(&dataList()); *item != nullptr; ++item) {
      if ((*item)->text(0) == text && !dataList().visualItemRect(*item).isEmpty()) return **item;
    }
    throw std::runtime_error("the list has no " + text.toStdString());
  }

  /// Gives the titles of the steps that are listed, from the top.
  QStringList listedSteps() {
    const QTreeWidgetItem& data =
        listed(QString::fromStdString(workspace.document().at(workspace.current()).name));
    QStringList titles;
    for (int i = 0; i + 1 < data.childCount(); ++i) titles << data.child(i)->text(0);
    return titles;
  }

  void rightClickListed(const QString& text, const QStringList& entry) {
    dataList().scrollToItem(&listed(text));
    rightClick(*dataList().viewport(), dataList().visualItemRect(&listed(text)).center());
    chooseFromPopup(entry);
    settle();
  }

  static void answerName(const QString& name) {
    onNextDialog([name](QWidget& dialog) {
      auto& edit = find<QLineEdit>(dialog, "Name");
      type(edit, name);
      QTest::keyClick(&edit, Qt::Key_Return);
    });
  }

  /// Picks from the last list of that name in a field.
  void pickIn(const QString& field, const QString& list, const QString& item) {
    QComboBox* last = nullptr;
    for (QComboBox* one : find<QWidget>(*window.stepPage(), field).findChildren<QComboBox*>()) {
      if (one->isVisible() && one->accessibleName() == list) last = one;
    }
    ASSERT_NE(last, nullptr) << list.toStdString();
    pick(*last, item);
  }

  void tick(const QString& field, const QString& start) {
    auto& list = find<QListWidget>(find<QWidget>(*window.stepPage(), field));
    const QListWidgetItem* item = list.findItems(start, Qt::MatchStartsWith).value(0);
    ASSERT_NE(item, nullptr) << start.toStdString();
    list.scrollToItem(item);
    clickAt(*list.viewport(), list.visualItemRect(item).center());
  }

  widgets::ChartPlot& chart() { return find<widgets::ChartPlot>(window); }

  Doubles chartValues(bool ofSelection = false) {
    Doubles values;
    for (const model::ChartCell& cell :
         ofSelection ? chart().picture().selected : chart().picture().chart.cells)
      values.push_back(cell.value);
    return values;
  }

  QTableView& details() { return find<QTableView>(find<widgets::ViewPanel>(window, "Details")); }
  QString detail(int row, int column) { return details().model()->index(row, column).data().toString(); }
  QPoint detailPixel(int row) { return details().visualRect(details().model()->index(row, 0)).center(); }

  std::string exportedTable() {
    std::filesystem::remove(folder / "table.csv");
    answerNextFileDialog(folder / "table.csv");
    pressKeys("Ctrl+Shift+E");
    return folder.readUnquoted("table.csv");
  }
};

}  // namespace warplens::test
