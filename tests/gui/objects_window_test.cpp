// A volume's objects, as rows and as voxels.
#include <QTabWidget>

#include "app/engine/replay/replay.hpp"
#include "tests/gui/volume_test.hpp"

namespace warplens::test {
namespace {

/// In the middle slice, a line of nine single voxels and under it two blocks of 2 × 2, of which the second is
/// fainter.
class ObjectsWindow : public VolumeTest {
 protected:
  void SetUp() override {
    constexpr Shape shape{19, 9, 5};
    std::vector<std::uint8_t> values(voxelCount(shape));
    const auto at = [&](Index x, Index y) -> std::uint8_t& {
      return values[(2 * shape[1] + y) * shape[0] + x];
    };
    for (Index x = 1; x < shape[0]; x += 2) at(x, 2) = 200;
    at(2, 5) = at(3, 5) = at(2, 6) = at(3, 6) = 200;
    at(14, 5) = at(15, 5) = at(14, 6) = at(15, 6) = 180;
    openVolume({shape, hostArray(values)});
    setThresholds("50", "100");
    press("Objects");
  }

  static bool hasColor(const QColor& color) { return color.saturation() > 60 && color.value() > 60; }
  bool isLit(Index x, Index y) { return hasColor(colorOf("XY", x, y)); }
  bool isLitIn3d(Index x, Index y) { return hasColor(colorAt(scene(), scene().toPixel({x, y, 2}))); }
  int tabCount() { return find<QTabWidget>(window).count(); }

  void showTab(int index) {
    find<QTabWidget>(window).setCurrentIndex(index);
    settle();
  }
};

TEST_F(ObjectsWindow, SelectsTheRowOfAClickedObjectAndLightsThatOfAChosenRow) {
  EXPECT_EQ(figure("Objects"), "11");
  press("Show the crosshair");
  EXPECT_TRUE(isLit(2, 5) && isLit(14, 5) && isLitIn3d(2, 5) && isLitIn3d(15, 6));

  clickAt(slice("XY"), slice("XY").toPixel(14, 5));
  EXPECT_THAT(visibleText(window), mentions("1 of 11 selected"));
  EXPECT_EQ(cellsOfRow(-1).first(2), (QStringList{"11", "4"}));
  EXPECT_THAT(slice("XY").readout().toStdString(), mentions("Object 11"));
  EXPECT_TRUE(!isLit(2, 5) && isLit(14, 5) && !isLitIn3d(2, 5) && isLitIn3d(15, 6));

  clickAt(*grid().viewport(), cellPixel(grid().model()->rowCount() - 2));
  EXPECT_TRUE(isLit(2, 5) && !isLit(14, 5));
  EXPECT_THAT(visibleText(window), mentions("x = 2", "y = 5"));

  clickAt(scene(), scene().toPixel({15, 6, 2}), Qt::ControlModifier);
  EXPECT_THAT(visibleText(window), mentions("2 of 11 selected"));
  QTest::keyClick(&window, Qt::Key_Escape);
  settle();
  EXPECT_TRUE(isLit(1, 2));
}

TEST_F(ObjectsWindow, CarriesBrushingAndClusterColoursOverToTheObjects) {
  press("Plot");
  selectWhere("voxels > 1");
  EXPECT_TRUE(!isLit(1, 2) && isLit(2, 5) && isLitIn3d(15, 6));
  selectWhere("");

  press("K-means");
  enter("k", "3");
  const model::RowPage page = ask(model::RowsQuery{{workspace.current()}, 0, 11});
  ASSERT_EQ(page.columns.front().name, "cluster");
  Doubles labels;
  for (const std::vector<model::Cell>& row : page.cells) labels.push_back(row.front().value);
  showTab(0);
  EXPECT_THAT(legend(), mentions("Cluster 2"));
  EXPECT_NE(labels[0], labels[9]);
  EXPECT_THAT(colorOf("XY", 1, 2),
              looksLike(blend(widgets::clusterColor(static_cast<int>(labels[0])), 0.6, Qt::white)));
  EXPECT_THAT(colorOf("XY", 2, 5),
              looksLike(blend(widgets::clusterColor(static_cast<int>(labels[9])), 0.6, Qt::white)));
}

TEST_F(ObjectsWindow, GreysTheObjectsThatAreNoise) {
  press("Plot");
  addStepNamed("HDBSCAN");
  enter("min-cluster-size", "9");
  showTab(0);
  EXPECT_THAT(legend(), mentions("No cluster"));
  EXPECT_THAT(colorOf("XY", 1, 2), looksLike(blend(widgets::noGroupColor, 0.6, Qt::white)));
}

TEST_F(ObjectsWindow, FollowsTheThresholdsWithItsStepsAndSelection) {
  press("Plot");
  press("K-means");
  enter("k", "2");
  selectWhere("voxels > 1");
  showTab(0);
  dragHandle(&Interval::high, 190);
  press("Objects");
  EXPECT_EQ(figure("Objects"), "10");
  EXPECT_THAT(visibleText(window), mentions("1 of 10 selected"));
  EXPECT_THAT(legend(), mentions("Cluster 1"));

  enter("min-voxels", "5");
  EXPECT_EQ(figure("Objects"), "0");
  showTab(1);
  EXPECT_THAT(visibleText(window), mentions("No object was found", "Not updated"));
  showTab(0);
  enter("min-voxels", "2");
  press("Hysteresis");
  EXPECT_EQ(figure("Foreground"), "4 (0.5 %)");
}

TEST_F(ObjectsWindow, KeepsTheChosenObjectsInATableWhenTheOthersGetNewLabels) {
  const gui::NodeId scan = workspace.current();
  const gui::NodeId crop = workspace.addStep(scan, "prepare", {{"crop-x", {1, 18}}});
  showTab(1);
  workspace.addStep(workspace.current(), "derive", {{"name", "twice"}, {"expression", "2 * voxels"}});
  selectWhere("label == 10");
  chooseFromMenu(window, "Selection", "Open as a Table");
  const QStringList chosen = cellsOfRow(0);
  EXPECT_EQ(chosen.first(2), (QStringList{"10", "4"}));
  EXPECT_EQ(chosen.back(), "8");

  showTab(0);
  enter("min-voxels", "2");
  EXPECT_EQ(figure("Objects"), "2");
  workspace.removeStep(crop);
  workspace.addStep(scan, "prepare", {{"crop-x", {8, 18}}});
  workspace.addStep(scan, "region", {{"radius", 4}});
  settle();
  showTab(2);
  EXPECT_EQ(cellsOfRow(0), chosen);
  EXPECT_EQ(tabCount(), 3);

  const auto path = folder / "work.warplens";
  folder.write("work.warplens", model::projectText(workspace.project(), path));
  EXPECT_EQ(model::readProject(path).document, workspace.document());
  exportTo("chosen.csv");
  const engine::Replay replay(workspace.project(), {.folder = folder.path()});
  engine::Batch batch({}, {});
  EXPECT_THAT(replay.run(batch, replay.tasks().front()).errors, testing::IsEmpty());
  EXPECT_EQ(folder.read("scan-objects-selection-histogram-diameter.csv"), folder.read("chosen.csv"));
  window.closeCurrent();
  settle();
  EXPECT_TRUE(std::ranges::none_of(workspace.document().nodes(), &model::Node::isHidden));
}

TEST_F(ObjectsWindow, ExportsTheTableAndTheLabels) {
  exportTo("objects.csv");
  EXPECT_THAT(folder.read("objects.csv"), mentions("\n11,4,4,"));
  answerNextFileDialog(folder / "labels.nii.gz");
  chooseFromMenu(window, "More", "Export Labels…");
  EXPECT_EQ(hostValues(readVolume("labels.nii.gz").values)[(2 * 9 + 6) * 19 + 15], 11);
}

TEST_F(ObjectsWindow, AsksWhetherAMaskOrASurfaceIsOfTheSelectedObjects) {
  clickAt(slice("XY"), slice("XY").toPixel(14, 5));
  const auto exportAs = [this](const QString& item, const QString& answer, const char* name) {
    answerNextQuestion(answer, [=, this] { answerNextFileDialog(folder / name); });
    chooseFromMenu(window, "More", item);
  };
  exportAs("Export Mask…", "Only the &Selected", "one.nrrd");
  EXPECT_EQ(std::ranges::count(hostValues(readVolume("one.nrrd").values), 255), 4);
  exportAs("Export Mask…", "&All Objects", "all.nrrd");
  EXPECT_EQ(std::ranges::count(hostValues(readVolume("all.nrrd").values), 255), 17);
  exportAs("Export Surface…", "Only the &Selected", "one.ply");
  EXPECT_THAT(folder.read("one.ply"), mentions("element vertex 16\n"));  // The block has 16 open faces.

  folder.write("work.warplens", model::projectText(workspace.project(), folder / "work.warplens"));
  const engine::Replay replay(model::readProject(folder / "work.warplens"), {.folder = folder.path()});
  engine::Batch batch({}, {});
  EXPECT_THAT(replay.run(batch, replay.tasks().front()).errors, testing::IsEmpty());
  EXPECT_EQ(folder.read("scan-objects-selected-mask.nrrd"), folder.read("one.nrrd"));
}

TEST_F(ObjectsWindow, ClosesWithItsStepOrItsVolume) {
  press("Hysteresis");
  showTab(1);
  selectWhere("voxels > 1");
  window.closeCurrent();
  settle();
  EXPECT_THAT(visibleText(window), testing::Not(mentions("of 11 selected")));
  EXPECT_EQ(tabCount(), 1);
  EXPECT_THAT(legend(), mentions("Strong"));
  press("Objects");
  press("Remove this step");
  EXPECT_EQ(tabCount(), 1);
  press("Objects");
  EXPECT_EQ(tabCount(), 2);
  window.closeCurrent();
  settle();
  EXPECT_EQ(window.currentTab(), nullptr);
}

}  // namespace
}  // namespace warplens::test
