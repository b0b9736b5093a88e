#include "widgets/table/rows_view.hpp"

#include <gmock/gmock.h>

#include <QAbstractItemModelTester>
#include <QScrollBar>
#include <QTableView>
#include <numeric>

#include "tests/gui/user.hpp"
#include "tests/support/data.hpp"

namespace warplens::test {
namespace {

/// Serves pages of a table whose one column counts its rows.
class CountingRows : public testing::Test {
 protected:
  CountingRows() {
    QObject::connect(&view, &widgets::RowsView::pageWanted, &view, [this] { serve(); }, Qt::QueuedConnection);
    view.resize(300, 300);
    view.show();
    new QAbstractItemModelTester(table().model(), QAbstractItemModelTester::FailureReportingMode::Fatal,
                                 &view);
  }

  void serve() {
    const Index count = std::min<Index>(total, view.countWanted());
    model::RowPage page{
        .columns = {{.name = "n"}}, .first = std::min(view.firstWanted(), total - count), .total = total};
    for (Index row = page.first; row < page.first + count; ++row)
      page.cells.push_back({{std::to_string(row), static_cast<double>(row)}});
    view.setPage({page});
  }

  QTableView& table() { return find<QTableView>(view); }

  Texts shown() {
    QTest::qWait(10);
    Texts cells;
    for (const std::vector<model::Cell>& row : view.page().cells) cells.push_back(row.front().text);
    return cells;
  }

  Index total = 5'000'000'000;
  widgets::RowsView view;
};

TEST_F(CountingRows, AreReachedPastWhatAnIntCounts) {
  EXPECT_EQ(shown().front(), "0");
  auto& bar = find<QScrollBar>(view, "First row shown");
  bar.triggerAction(QScrollBar::SliderToMaximum);
  EXPECT_EQ(shown().back(), "4999999999");
  turnWheel(*table().viewport(), {5, 5}, 1);
  EXPECT_EQ(shown().back(), "4999999996");
  QTest::keyClick(&table(), Qt::Key_Home);
  QTest::keyClick(&table(), Qt::Key_PageDown);
  EXPECT_EQ(shown().front(), std::to_string(view.countWanted()));
}

TEST_F(CountingRows, StayInViewWhenTheTableShrinks) {
  EXPECT_EQ(shown().front(), "0");
  QTest::keyClick(&table(), Qt::Key_End);
  total = 2;
  EXPECT_THAT(shown(), testing::ElementsAre("0", "1"));
  total = 0;
  serve();
  EXPECT_THAT(shown(), testing::IsEmpty());
}

TEST(ChosenRows, FollowClicksWithShiftAndControl) {
  using Ranges = std::vector<widgets::ChosenRows::Range>;
  widgets::ChosenRows chosen;
  chosen.pick(10, {});
  chosen.pick(5'000'000'000, Qt::ShiftModifier);
  chosen.pick(4, Qt::ShiftModifier);
  EXPECT_EQ(chosen.ranges(), (Ranges{{4, 11}}));
  chosen.pick(6, Qt::ControlModifier);
  chosen.pick(20, Qt::ControlModifier);
  chosen.pick(22, Qt::ShiftModifier);
  EXPECT_EQ(chosen.ranges(), (Ranges{{4, 6}, {7, 11}, {20, 23}}));
  EXPECT_EQ(chosen.count(), 9);
}

}  // namespace
}  // namespace warplens::test
