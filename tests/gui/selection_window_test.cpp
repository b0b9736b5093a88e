// Each kind of selection is made as a user makes it, and then every view is checked against a plain loop.
#include <QHeaderView>
#include <format>

#include "tests/gui/table_test.hpp"
#include "widgets/chrome/legend.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using Membership = std::function<bool(double x, double y)>;

/// A row at the middle of each square of a board of 10 by 10, which is "low" in its three lowest ranks.
class Selecting : public TableTest {
 protected:
  Selecting() {
    std::string text = "x,y,kind\n";
    for (int row = 0; row < 100; ++row)
      text += std::format("{},{},{}\n", pointOf(row).x(), pointOf(row).y(), row < 30 ? "low" : "high");
    open(folder.write("board.csv", text));
  }

  static QPointF pointOf(int row) { return QPoint(row % 10, row / 10) + QPointF(0.5, 0.5); }

  static std::vector<QPointF> pointsWhere(const Membership& test) {
    std::vector<QPointF> points;
    for (int row = 0; row < 100; ++row) {
      if (test(pointOf(row).x(), pointOf(row).y())) points.push_back(pointOf(row));
    }
    return points;
  }

  void expectInHistogram(const QString& column, const std::vector<QPointF>& points) {
    const widgets::HistogramChart& chart = histogram(column).chart();
    const std::vector<double>& edges = chart.histogram.edges;
    std::vector<Index> expected(edges.size() - 1);
    for (const QPointF point : points) {
      const double value = column == "x" ? point.x() : point.y();
      ++expected[std::upper_bound(edges.begin(), edges.end() - 1, value) - edges.begin() - 1];
    }
    ASSERT_EQ(chart.parts.size(), 1);
    EXPECT_EQ(chart.parts.front().counts, expected) << column.toStdString();
  }

  void expectSelected(const Membership& test) {
    SCOPED_TRACE(condition().text().toStdString());
    const std::vector<QPointF> points = pointsWhere(test);
    EXPECT_EQ(find<QLabel>(window, "Selected rows").text(), QString("%1 of 100 selected").arg(points.size()));
    expectInHistogram("x", points);
    expectInHistogram("y", points);
    std::vector<QPointF> marked;
    for (const Marker& marker : scatter().picture().markers) {
      if (marker.selected) marked.emplace_back(marker.x, marker.y);
    }
    EXPECT_EQ(marked, points);
    showDetails("Summary");
    EXPECT_THAT(cellsOfRow(1).mid(0, 3), ElementsAre("x", "Selected", QString::number(points.size())));
  }

  void dragOn(widgets::Plot& plot, const QPolygonF& positions, Qt::KeyboardModifiers modifiers = {}) {
    QPolygonF pixels;
    for (const QPointF position : positions) pixels << plot.toPixel(position);
    dragThrough(plot, pixels, modifiers);
    settle();
  }

  void clickInLegend(const QString& text) {
    auto& legend = find<widgets::Legend>(panelOf(scatter()));
    const auto entry = std::ranges::find(legend.entries(), text, &widgets::Legend::Entry::text);
    ASSERT_NE(entry, legend.entries().end()) << legend.accessibleDescription().toStdString();
    clickAt(legend, legend.arrange(legend.width())[entry - legend.entries().begin()].center());
  }
};

TEST_F(Selecting, ARangeOfAHistogram) {
  press("Box");
  dragOn(histogram(), {{2, 5}, {5, 5}});
  expectSelected([](double x, double /*y*/) { return x > 2 && x < 5; });

  dragOn(histogram(), {{3, 5}, {7, 5}});  // From within the range, which moves it.
  expectSelected([](double x, double /*y*/) { return x > 6 && x < 9; });
}

TEST_F(Selecting, ABarOfAHistogram) {
  enter("bins", "3");
  clickAt(histogram(), histogram().toPixel({5, 10}));
  expectSelected([](double x, double /*y*/) { return x >= 3.5 && x < 6.5; });
  EXPECT_THAT(colorAt(histogram(), histogram().toPixel({5, 10})), looksLike(widgets::theme().accent));
  EXPECT_THAT(colorAt(histogram(), histogram().toPixel({2, 10})), looksLike(widgets::theme().unselected));
}

TEST_F(Selecting, ACategorysBar) {
  chooseFromMenu(window, "Add view", "Histogram");
  clickAt(histogram("kind"), histogram("kind").toPixel({1, 10}));
  EXPECT_EQ(condition().text(), R"(kind == "low")");
  expectSelected([](double /*x*/, double y) { return y < 3; });
}

TEST_F(Selecting, ABox) {
  dragOn(scatter(), {{1, 8}, {4, 6}}, Qt::ShiftModifier);
  expectSelected([](double x, double y) { return x > 1 && x < 4 && y > 6 && y < 8; });
}

TEST_F(Selecting, AConcaveLasso) {
  press("Lasso");
  dragOn(scatter(), {{1, 1}, {8, 1}, {8, 3}, {3, 3}, {3, 9}, {1, 9}});
  expectSelected([](double x, double y) { return x > 1 && y > 1 && ((x < 8 && y < 3) || (x < 3 && y < 9)); });
}

TEST_F(Selecting, AClusterByItsPointItsLegendOrItsProfile) {
  press("K-means");
  enter("k", "4");
  const auto quarterOf = [this](int cluster) {
    return [center = scatter().picture().centers[cluster]](double x, double y) {
      return (x < 5) == (center.x() < 5) && (y < 5) == (center.y() < 5);
    };
  };
  clickAt(*grid().viewport(), cellPixel(2));
  EXPECT_EQ(condition().text(), "cluster == 2");
  expectSelected(quarterOf(2));

  clickAt(scatter(), scatter().toPixel({0.5, 9.5}));
  expectSelected([](double x, double y) { return x < 5 && y > 5; });

  clickInLegend("1 (25)");
  expectSelected(quarterOf(1));
}

TEST_F(Selecting, AnExpressionWithCompletion) {
  condition().setFocus();
  selectWhere("x > y and kin");
  QTest::keyClick(&condition(), Qt::Key_Return);
  QTest::keyClicks(&condition(), " == 'high'");
  settle();
  EXPECT_EQ(condition().text(), "x > y and kind == 'high'");
  expectSelected([](double x, double y) { return x > y && y > 3; });
}

TEST_F(Selecting, AFaultyExpressionChangesNothing) {
  selectWhere("x > 8");
  QTest::keyClicks(&condition(), " + zz");
  waitUntil([this] { return visibleText(window).find(R"(There is no column "zz")") != std::string::npos; });
  expectSelected([](double x, double /*y*/) { return x > 8; });
}

TEST_F(Selecting, ByReplacingAddingIntersectingAndSubtracting) {
  press("Box");
  dragOn(histogram("y"), {{8, 5}, {9, 5}});
  dragOn(histogram("x"), {{1, 5}, {3, 5}});
  const auto left = [](double x, double /*y*/) { return x > 1 && x < 3; };
  expectSelected(left);

  pick("Selection mode", "Add");
  dragOn(histogram("y"), {{4, 5}, {7, 5}});
  const auto cross = [&](double x, double y) { return left(x, y) || (y > 4 && y < 7); };
  expectSelected(cross);

  pick("Selection mode", "Intersect");
  dragOn(scatter(), {{2, 2}, {8, 8}});
  const auto middle = [&](double x, double y) { return cross(x, y) && x > 2 && x < 8 && y > 2 && y < 8; };
  expectSelected(middle);

  pick("Selection mode", "Subtract");
  dragOn(histogram("x"), {{5, 5}, {6, 5}});
  expectSelected([&](double x, double y) { return middle(x, y) && x != 5.5; });

  dragOn(scatter(), {{9, 9}, {9.8, 9.8}}, Qt::ControlModifier);
  expectSelected([&](double x, double y) { return (middle(x, y) && x != 5.5) || (x > 9 && y > 9); });

  QTest::keyClick(&window, Qt::Key_Escape);
  settle();
  EXPECT_THAT(histogram().chart().parts, testing::IsEmpty());
  EXPECT_THAT(visibleText(window), testing::Not(mentions("of 100 selected")));
}

TEST_F(Selecting, EndsWithItsColumnThoughAFaultyConditionWasTypedSince) {
  const gui::NodeId step =
      workspace.addStep(workspace.current(), "derive", {{"name", "twice"}, {"expression", "x * 2"}});
  settle();
  selectWhere("twice < 6");
  QTest::keyClicks(&condition(), " or");
  settle();
  EXPECT_THAT(workspace.document().at(workspace.current()).selection, mentions("twice < 6"));
  workspace.removeStep(step);
  settle();
  EXPECT_FALSE(workspace.table(workspace.current())->selectedRows());
  EXPECT_EQ(workspace.document().at(workspace.current()).selection, "");
  EXPECT_EQ(condition().text(), "twice < 6 or");
}

TEST_F(Selecting, ByAConditionTypedOverTheLastIsCombinedToo) {
  selectWhere("x < 3");
  pick("Selection mode", "Intersect");
  selectWhere("y < 1 or y > 9");
  expectSelected([](double x, double y) { return x < 3 && (y < 1 || y > 9); });
  QTest::keyClick(&condition(), Qt::Key_Return);
  EXPECT_EQ(condition().text(), "x < 3 and (y < 1 or y > 9)");

  QTest::keyClick(&condition(), Qt::Key_End);
  QTest::keyClicks(&condition(), " or x > 9");
  settle();
  expectSelected([](double x, double y) { return (x < 3 && (y < 1 || y > 9)) || x > 9; });

  pick("Selection mode", "Subtract");
  QTest::keySequence(&window, QKeySequence::Find);
  QTest::keyClicks(&condition(), "y > 5");
  settle();
  expectSelected([](double x, double y) { return (x < 3 && y < 1) || (x > 9 && y < 5); });
  QTest::keyClick(&condition(), Qt::Key_Escape);
  settle();
  EXPECT_EQ(condition().text(), "");
}

TEST_F(Selecting, GivesExactQuartilesBesideThoseOfAllRows) {
  selectWhere("x < 4");
  showDetails("Summary");
  EXPECT_THAT(cellsOfRow(0), ElementsAre("x", "All", "100", "5", "2.88675", "0.5", "2.5", "5", "7.5", "9.5"));
  EXPECT_THAT(cellsOfRow(1),
              ElementsAre("x", "Selected", "40", "2", "1.13228", "0.5", "1.25", "2", "2.75", "3.5"));
}

TEST_F(Selecting, NarrowsTheSortedRows) {
  selectWhere("y > 7 and x < 9");
  const QHeaderView& header = *grid().horizontalHeader();
  for (int times = 0; times < 2; ++times) clickAt(*header.viewport(), {header.sectionSize(0) / 2.0, 8});
  EXPECT_THAT(shownRow(0), ElementsAre("10", "9.5", "0.5", "low"));
  press("Only selected");
  EXPECT_THAT(shownRow(0), ElementsAre("79", "8.5", "7.5", "high"));
  EXPECT_THAT(shownRow(3), ElementsAre("78", "7.5", "7.5", "high"));
  EXPECT_THAT(visibleText(window), mentions("27 rows, 3 columns"));
}

TEST_F(Selecting, IsExportedOrBecomesATable) {
  selectWhere("x > 9 and y < 2");
  answerNextFileDialog(folder / "part.csv");
  chooseFromMenu(window, "Selection", "Export…");
  EXPECT_THAT(folder.read("part.csv"), testing::EndsWith("\n9.5,0.5,\"low\"\n9.5,1.5,\"low\"\n"));

  chooseFromMenu(window, "Selection", "Open as a Table");
  EXPECT_EQ(window.windowTitle(), "board selection – WarpLens");
  EXPECT_THAT(shownRow(-1), ElementsAre("2", "9.5", "1.5", "low"));
}

TEST_F(Selecting, BecomesATableThatFollowsTheStepsButNotTheBrush) {
  const gui::NodeId board = workspace.current();
  const gui::NodeId step = workspace.addStep(board, "derive", {{"name", "sum"}, {"expression", "x + y"}});
  settle();
  selectWhere("sum < 3");
  chooseFromMenu(window, "Selection", "Open as a Table");
  EXPECT_THAT(visibleText(window), mentions("3 rows, 4 columns"));
  workspace.table(board)->select("x > 5");
  workspace.session().setParameters(step, {{"name", "total"}, {"expression", "x + y - 1"}});
  settle();
  EXPECT_THAT(visibleText(window), mentions("6 rows, 4 columns"));
  EXPECT_THAT(shownRow(-1), ElementsAre("6", "0.5", "2.5", "low", "2"));
}

TEST_F(Selecting, ComesBackWithAColumnThatWasGoneWhileItsStepFailed) {
  const gui::NodeId step =
      workspace.addStep(workspace.current(), "derive", {{"name", "sum"}, {"expression", "x + y"}});
  settle();
  selectWhere("x < 2");
  chooseFromMenu(window, "Selection", "Open as a Table");
  selectWhere("sum < 3");
  for (const char* typed : {"x + y -", "x + y - 1"}) {
    workspace.session().setParameters(step, {{"expression", typed}});
    settle();
    EXPECT_EQ(workspace.document().at(workspace.current()).selection, "sum < 3");
  }
  EXPECT_THAT(visibleText(window),
              testing::AllOf(mentions("5 of 20 selected"), testing::Not(mentions("no column"))));
}

TEST_F(Selecting, LimitsAnAnalysisThatThenFollowsIt) {
  selectWhere("x < 2");
  press("K-means");
  enter("k", "1");
  press("Only the selected rows");
  EXPECT_THAT(scatter().picture().centers, ElementsAre(QPointF(1, 5)));
  selectWhere("x > 9 and y > 8");
  EXPECT_THAT(scatter().picture().centers, ElementsAre(QPointF(9.5, 9)));
  exportTo("some.csv");
  EXPECT_THAT(folder.read("some.csv"),
              testing::EndsWith("\"cluster\"\n9.5,8.5,\"high\",0\n9.5,9.5,\"high\",0\n"));
}

TEST_F(Selecting, ShowsOverTheDensityOfManyRows) {
  generate({{"kind", "uniform"}, {"rows", 200'000}});
  dragOn(scatter(), {{0.25, 0.25}, {0.75, 0.75}}, Qt::ShiftModifier);
  const std::vector<Index>& counts = histogram().chart().parts.at(0).counts;
  EXPECT_EQ(rowsInDensity(), std::reduce(counts.begin(), counts.end()));
  EXPECT_NEAR(static_cast<double>(rowsInDensity()), 50'000, 1500);
  EXPECT_FALSE(scatter().picture().backdrop.isNull());
}

}  // namespace
}  // namespace warplens::test
