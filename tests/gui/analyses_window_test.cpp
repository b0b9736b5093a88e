// The table analyses, from their forms to what they show and export.
#include <format>

#include "tests/gui/table_test.hpp"
#include "widgets/forms/bit_pad.hpp"
#include "widgets/plots/curve_plot.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

class Analyses : public TableTest {
 protected:
  /// Five tight groups of four rows, along a line.
  void clusterFiveGroups() {
    std::string text = "x,y,z\n";
    for (int row = 0; row < 20; ++row) {
      const int group = row / 4;
      text += std::format("{}.{},{}.{},{}.5\n", group * 10, row % 4, group * 20, row % 3, group);
    }
    open(folder.write("groups.csv", text));
    press("K-means");
  }

  widgets::CurvePlot& curve() { return find<widgets::CurvePlot>(window); }
};

TEST_F(Analyses, SweepPicksKByAClick) {
  clusterFiveGroups();
  showDetails("Choose k");
  waitUntil([this] { return curve().points().size() == 20; });
  EXPECT_THAT(visibleText(window), mentions("Best silhouette: k = 5"));
  clickAt(curve(), curve().toPixel(curve().points()[4]));
  EXPECT_EQ(box("k").text(), "5");
  showDetails("Clusters");
  EXPECT_EQ(cellsOfRow(4)[1], "4 (20.0 %)");
}

TEST_F(Analyses, KMeansGoesStepByStep) {
  generate({{"kind", "uniform"}, {"rows", 2000}}, gui::FirstStep{"kmeans", {{"k", 7}}});
  showDetails("Convergence");
  const QPolygonF whole = curve().points();
  for (int steps = 1; steps <= 3; ++steps) {
    press("Iterate");
    EXPECT_EQ(curve().points(), whole.mid(0, steps));
  }
  EXPECT_EQ(figure("Converged"), "No");
  press("Finish");
  EXPECT_EQ(curve().points(), whole);
}

TEST_F(Analyses, ProfileSetsEachClusterAgainstTheWhole) {
  open(folder.write("t.csv", "x,y\n0.5,1.5\n0.5,1.5\n2.5,9.5\n2.5,9.5\n"));
  press("K-means");
  pick("First centres", "Farthest rows");
  enter("k", "2");
  EXPECT_THAT(cellsOfRow(1), ElementsAre("1", "2 (50.0 %)", "2.5  (+1.0 σ)", "9.5  (+1.0 σ)"));
}

TEST_F(Analyses, ClustersAreProjectedWithPca) {
  clusterFiveGroups();
  press("Project with PCA");
  EXPECT_EQ(scatter().picture().x.title, "PC1");
  EXPECT_EQ(scatter().picture().y.title, "PC2");
  EXPECT_EQ(scatter().picture().centers.size(), 3);
}

TEST_F(Analyses, ExportedCentresLabelAnotherTable) {
  clusterFiveGroups();
  pick("First centres", "Farthest rows");
  enter("k", "5");
  answerNextFileDialog(folder / "centres.csv");
  chooseFromMenu(window, "More", "Export Centres…");

  open(folder.write("new.csv", "z,y,x\n4.5,79.5,41.5\n0.5,1.5,1.5\n"));
  press("K-means");
  answerNextFileDialog(folder / "centres.csv");
  press("Choose a file…");
  EXPECT_EQ(box("k").text(), "5");
  EXPECT_THAT(cellsOfRow(2),
              ElementsAre("2", "1 (50.0 %)", "41.5  (+1.0 σ)", "79.5  (+1.0 σ)", "4.5  (+1.0 σ)"));
  EXPECT_THAT(cellsOfRow(1), ElementsAre("1", "0", "", "", ""));
  exportTo("labelled.csv");
  EXPECT_THAT(folder.read("labelled.csv"), EndsWith("\n4.5,79.5,41.5,2\n0.5,1.5,1.5,0\n"));
}

TEST_F(Analyses, DedupListsRepeatsAndExportsWhatItRemoved) {
  open(folder.write("t.csv", "a,b\n0,5\n1,2\n2,1\n3,3\n5,0\n0,5\n"));
  press("Dedup");
  press("(a, b) is the same as (b, a)");
  press("Drop self-pairs, such as (a, a)");
  EXPECT_EQ(figure("Kept"), "2 (33.3 %)");
  EXPECT_EQ(figure("Self-pairs"), "1 (16.7 %)");
  showDetails("Most repeated");
  EXPECT_THAT(cellsOfRow(0), ElementsAre("0", "5", "3"));
  answerNextFileDialog(folder / "removed.csv");
  chooseFromMenu(window, "More", "Export Removed Rows…");
  EXPECT_THAT(folder.read("removed.csv"), EndsWith("\n2,1\n3,3\n5,0\n0,5\n"));
}

TEST_F(Analyses, MatchTakesATemplateThatIsTypedClickedOrARows) {
  open(folder.write("t.csv", "bits\n0001\n0010\n0011\n"));
  addStepNamed("Match");
  enter("template", "0111");
  EXPECT_EQ(figure("Total"), "1.75");
  EXPECT_THAT(cellsOfRow(0), ElementsAre("3", "0.75", "0011"));

  auto& pad = find<widgets::BitPad>(window);
  clickAt(pad, pad.squareOf(1).center());
  EXPECT_EQ(box("template").text(), "0011");
  EXPECT_EQ(figure("Total"), "2.5");

  QTest::mouseClick(grid().viewport(), Qt::LeftButton, {}, cellPixel(2));
  doubleClick(*grid().viewport(), cellPixel(2));
  settle();
  EXPECT_EQ(box("template").text(), "0010");

  enter("template", "01x1");
  EXPECT_THAT(visibleText(window), mentions("Character 3 of the template is not a bit"));
}

TEST_F(Analyses, ShrinkShowsAndExportsTheMatrix) {
  open(folder.write("t.csv", "a,b,c\n1.5,2.5,6.5\n4.5,0.5,3.5\n"));
  addStepNamed("Shrink");
  enter("threshold", "median + 0");
  EXPECT_EQ(histogram("After").histogram().edges.back(), 4);
  exportTo("shrunk.csv");
  EXPECT_THAT(folder.read("shrunk.csv"), EndsWith("\n0,0,4\n1,0,0\n"));
}

TEST_F(Analyses, ARenamedColumnIsFollowedByAllThatUseIt) {
  open(folder.write("t.csv", "x,y\n1.5,2.5\n3.5,0.5\n"));
  addStepNamed("Derive");
  enter("expression", "x * 2");
  const gui::NodeId first = window.stepPage()->step();
  pick("Vertical column", "derived");
  pick("Histogram's column", "derived");
  selectWhere("1 < derived < 5");
  press("Add another step of this kind");
  enter("name", "next");
  enter("expression", "derived + 1");

  workspace.activate(first);
  enter("name", "twice x");
  EXPECT_EQ(scatter().picture().y.title, "twice x");
  EXPECT_EQ(histogram("twice x").chart().parts.size(), 1);
  EXPECT_EQ(condition().text(), "1 < `twice x` < 5");
  exportTo("out.csv");
  EXPECT_THAT(folder.read("out.csv"), EndsWith("\"twice x\",\"next\"\n1.5,2.5,3,4\n3.5,0.5,7,8\n"));
}

TEST_F(Analyses, AColumnThatIsOutOfDateIsNamedAndNotExported) {
  open(folder.write("t.csv", "x,y\n1.5,2.5\n3.5,0.5\n"));
  selectWhere("x > 2");
  addStepNamed("Derive");
  ASSERT_EQ(window.focusWidget(), &formula());
  enter("expression", "x * 2");
  QTest::keyClicks(&formula(), "+");
  settle();
  chooseFromMenu(window, "Selection", "Export…");
  EXPECT_THAT(visibleText(window), mentions("Column \"derived\" is out of date"));

  press("Histogram");
  answerNextQuestion("&All Rows", [this] { answerNextFileDialog(folder / "bins.csv"); });
  press("export");
  EXPECT_THAT(folder.read("bins.csv"), mentions("count"));
}

TEST_F(Analyses, ADerivedColumnIsLikeAnyOtherUntilItIsRemoved) {
  open(folder.write("t.csv", "x,y\n1.5,2.5\n3.5,0.5\n"));
  addStepNamed("Derive");
  enter("expression", "x * 2");
  pick("Vertical column", "derived");
  selectWhere("derived > 5");
  enter("expression", "x * 4");
  EXPECT_EQ(scatter().picture().markers.back().y, 14);
  EXPECT_THAT(visibleText(window), mentions("2 of 2 selected"));

  enter("expression", "x * ");
  EXPECT_THAT(visibleText(window), mentions("A value is missing"));
  press("Remove this step");
  EXPECT_EQ(scatter().picture().y.title, "y");
  EXPECT_THAT(shownRow(0), ElementsAre("1", "1.5", "2.5"));
}

}  // namespace
}  // namespace warplens::test
