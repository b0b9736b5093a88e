#include <QClipboard>
#include <QScrollBar>
#include <QSlider>

#include "tests/gui/table_test.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

constexpr const char* twoGroups = "id,x,y\n1,0.5,0.5\n2,1.5,2.5\n3,2.5,0.5\n4,7.5,9.5\n5,9.5,7.5\n6,,8.5\n";

class TableWindow : public TableTest {
 protected:
  QColor histogramColorAt(double value, double count) {
    return colorAt(histogram(), histogram().toPixel({value, count}));
  }
};

TEST_F(TableWindow, OpensOnItsMeasurements) {
  open(folder.write("points.csv", twoGroups));
  EXPECT_EQ(scatter().picture().x.title, "x");
  EXPECT_EQ(scatter().picture().y.title, "y");
  EXPECT_EQ(scatter().picture().markers.size(), 5);
  EXPECT_EQ(figure("Missing"), "1 (16.7 %)");
  EXPECT_THAT(shownRow(1), ElementsAre("2", "2", "1.5", "2.5"));
}

TEST_F(TableWindow, HistogramFollowsItsControls) {
  open(folder.write("points.csv", twoGroups));
  enter("bins", "3");
  EXPECT_THAT(histogram().histogram().counts, ElementsAre(3, 0, 2));
  EXPECT_THAT(histogramColorAt(8, 1.8), looksLike(widgets::theme().accent));
  EXPECT_THAT(histogramColorAt(8, 2.3), looksLike(widgets::theme().surface));

  enter("range", "2");  // The other end stays where it was.
  EXPECT_THAT(histogram().histogram().edges, ElementsAre(2, 4.5, 7, 9.5));
  EXPECT_EQ(figure("Below range"), "2 (33.3 %)");
  exportTo("bins.csv");
  EXPECT_THAT(folder.read("bins.csv"), testing::EndsWith("\n2,4.5,1\n4.5,7,0\n7,9.5,2\n"));

  auto& slider = find<QSlider>(window, "Bins");
  drag(slider, {8, slider.height() / 2.0}, {slider.width() + 9.0, slider.height() / 2.0});
  settle();
  EXPECT_EQ(histogram().histogram().counts.size(), 300);
}

TEST_F(TableWindow, HistogramIsCountedAgainAsItIsZoomed) {
  open(folder.write("points.csv", twoGroups));
  turnWheel(histogram(), histogram().axisRect()->center(), 3);
  settle();
  EXPECT_NEAR(histogram().histogram().edges.front(), histogram().xAxis->range().lower, 0.01);
  EXPECT_NE(figure("Above range"), "0");

  doubleClick(histogram(), histogram().rect().center());
  settle();
  EXPECT_EQ(widgets::Plot::rangeOf(histogram().xAxis), (Interval{0.5, 9.5}));
  EXPECT_EQ(figure("Above range"), "0");
}

TEST_F(TableWindow, TakesDatesAsTheRangeOfADateColumn) {
  open(folder.write("days.csv", "x\n2024-01-01\n2024-01-03\n2024-01-04\n2024-01-09\n"));
  EXPECT_EQ(box("range").placeholderText(), "2023-12-31 12:00:00");
  enter("bins", "1");
  enter("range", "2024-01-03");
  EXPECT_EQ(figure("Below range"), "1 (25.0 %)");

  box("range").setFocus();
  answerNextFileDialog(folder / "bins.csv");
  QTest::keyClick(window.windowHandle(), Qt::Key_E, Qt::ControlModifier);
  settle();
  EXPECT_THAT(folder.read("bins.csv"),
              testing::EndsWith("\n2024-01-03 00:00:00.000000,2024-01-09 00:00:00.000000,3\n"));
}

TEST_F(TableWindow, DropsATypingErrorWithItsColumnAndGreysWhatTextDoesNotUse) {
  open(folder.write("t.csv", "x,name\n0.5,a\n2,b\n"));
  enter("range", "abc");
  EXPECT_THAT(visibleText(window), mentions("not \"abc\"."));
  QTest::keyClick(&find<QComboBox>(window, "Column"), Qt::Key_Down);
  settle();
  EXPECT_TRUE(find<QAbstractButton>(window, "export").isEnabled());
  EXPECT_FALSE(box("range").isEnabled());
}

TEST_F(TableWindow, LeavesOutTickLabelsThatWouldOverlap) {
  open(folder.write("t.csv", "x,y\n1000000000000.25,1.5\n1000000000090.75,2.5\n"));
  const QCPAxis& axis = *histogram().xAxis;
  const QFontMetrics metrics(axis.tickLabelFont());
  double free = -infinity;
  for (qsizetype i = 0; i < axis.tickVector().size(); ++i) {
    const double half = metrics.horizontalAdvance(axis.tickVectorLabels()[i]) / 2.0;
    if (half == 0) continue;
    EXPECT_GT(axis.coordToPixel(axis.tickVector()[i]) - half, free);
    free = axis.coordToPixel(axis.tickVector()[i]) + half;
  }
  EXPECT_GT(free, 0);
}

TEST_F(TableWindow, ColoursAndExportsClusters) {
  open(folder.write("points.csv", twoGroups));
  press("K-means");
  QTest::keyClick(&find<QComboBox>(window, "First centres"), Qt::Key_Down);
  enter("k", "2");
  chooseFromMenu(panelOf(scatter()), "Options of this view", "Lines to the Centres");
  EXPECT_THAT(scatter().picture().centers, ElementsAre(QPointF(1.5, 3.5 / 3), QPointF(8.5, 8.5)));
  for (const auto& [point, cluster] : {std::pair{QPointF(1.5, 2.5), 0}, {{9.5, 7.5}, 1}}) {
    EXPECT_THAT(colorAt(scatter(), scatter().toPixel(point)),
                looksLike(blend(widgets::clusterColor(cluster), 0.75, widgets::theme().surface)));
  }
  EXPECT_EQ(figure("Rows left out"), "1 (16.7 %)");
  exportTo("clusters.csv");
  EXPECT_THAT(folder.read("clusters.csv"),
              testing::EndsWith("3,2.5,0.5,0\n4,7.5,9.5,1\n5,9.5,7.5,1\n6,,8.5,\n"));
}

TEST_F(TableWindow, ShowsAnErrorBesideItsControlAndKeepsTheLastPicture) {
  open(folder.write("points.csv", twoGroups));
  press("K-means");
  enter("k", "9");
  EXPECT_THAT(visibleText(window), mentions("fewer distinct rows"));
  EXPECT_EQ(scatter().picture().centers.size(), 3);
  EXPECT_FALSE(find<QAbstractButton>(window, "export").isEnabled());
  EXPECT_THAT(visibleText(*scatter().parentWidget()), mentions("Not updated"));

  enter("k", "two");
  EXPECT_THAT(visibleText(window), mentions("Clusters must be a whole number"));
  enter("k", "4");
  EXPECT_EQ(figure("Clusters"), "4");
  EXPECT_THAT(visibleText(window), testing::Not(mentions("Not updated")));
  EXPECT_TRUE(find<QAbstractButton>(window, "export").isEnabled());
}

TEST_F(TableWindow, DrawsManyRowsAsADensityOfThemAll) {
  generate({{"kind", "blobs"}, {"blobs", 1}, {"extent", 0}, {"rows", 300'000}});
  EXPECT_EQ(rowsInDensity(), 300'000);
  EXPECT_GT(colorAt(scatter(), scatter().toPixel({0, 0})).green(), 150);  // The bright end of viridis.

  // Half of a standard normal lies on either side of 0.
  const QPointF origin = scatter().toPixel({0, 0});
  drag(scatter(), origin, {static_cast<double>(scatter().axisRect()->left()), origin.y()});
  settle();
  EXPECT_NEAR(static_cast<double>(rowsInDensity()), 150'000, 3000);

  turnWheel(scatter(), scatter().toPixel({1, 0}), 20);
  settle();
  EXPECT_EQ(rowsInDensity(), 0);
  EXPECT_THAT(scatter().picture().markers, testing::Not(testing::IsEmpty()));
}

TEST_F(TableWindow, PagesThroughTheKeptRows) {
  generate({{"kind", "pairs"}, {"rows", 200'000}, {"ids", 50}});
  press("Dedup");
  EXPECT_EQ(figure("Kept"), "2,500 (1.2 %)");
  press("(a, b) is the same as (b, a)");
  EXPECT_EQ(figure("Kept"), "1,275 (0.6 %)");
  EXPECT_THAT(shownRow(1), ElementsAre("2", "0", "1"));

  auto& bar = find<QScrollBar>(window, "First row shown");
  drag(bar, {bar.width() / 2.0, 8}, {bar.width() / 2.0, bar.height() + 9.0});
  settle();
  EXPECT_THAT(shownRow(-1), ElementsAre("1,275", "49", "49"));
  exportTo("kept.csv");
  EXPECT_EQ(std::ranges::count(folder.read("kept.csv"), '\n'), 1276);
}

TEST_F(TableWindow, CopiesTheChosenRowsAsText) {
  open(folder.write("notes.csv", "note,n\n=1+1,-2\nb,3\n"));
  auto& table = find<QTableView>(window);
  QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, {5, 5});
  QTest::keySequence(&table, QKeySequence::Copy);
  settle();
  EXPECT_EQ(QApplication::clipboard()->text(), "note\tn\n'=1+1\t-2\n");
}

TEST_F(TableWindow, CopiesChosenRowsThatAreOutOfSight) {
  std::string text = "n\n";
  for (int row = 0; row < 300; ++row) text += std::to_string(row) + '\n';
  open(folder.write("rows.csv", text));
  const auto copied = [this] {
    QTest::keySequence(&grid(), QKeySequence::Copy);
    settle();
    return QApplication::clipboard()->text().toStdString();
  };
  clickAt(*grid().viewport(), cellPixel(2));
  QTest::keyClick(&grid(), Qt::Key_End);
  settle();
  clickAt(*grid().viewport(), cellPixel(grid().model()->rowCount() - 1), Qt::ShiftModifier);
  EXPECT_EQ(copied(), "n\n" + text.substr(text.find("2\n")));
  QTest::keySequence(&grid(), QKeySequence::SelectAll);
  EXPECT_EQ(copied(), text);
}

}  // namespace
}  // namespace warplens::test
