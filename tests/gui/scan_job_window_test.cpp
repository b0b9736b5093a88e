// From a scan to the number that was asked for, with the mouse.
#include <QSlider>
#include <QTabBar>

#include "app/gui/volume/volume_display.hpp"
#include "tests/gui/job_test.hpp"
#include "tests/support/phantoms.hpp"
#include "widgets/plots/curve_plot.hpp"
#include "widgets/plots/histogram_plot.hpp"
#include "widgets/volume/ruler_tool.hpp"

namespace warplens::test {
namespace {

class ScanJob : public JobTest {
 protected:
  QPointF at(Index x, Index y) { return slice("XY").toPixel(x, y); }

  void dragOnSlice(const QPolygonF& corners) {
    dragThrough(slice("XY"), corners);
    settle();
  }

  void rightClickVoxel(Index x, Index y, const QStringList& entry) {
    QTest::mouseClick(&slice("XY"), Qt::RightButton, {}, at(x, y).toPoint());
    chooseFromPopup(entry);
    settle();
  }

  void showStep(const QString& title) {
    clickAt(*dataList().viewport(), dataList().visualItemRect(&listed(title)).center());
  }
  model::Json report() { return reportOf(window.stepPage()->step()); }

  void expectTheSameWhenOpenedAgain() {
    const model::Json before = reports();
    saveAs("job.warplens");
    pressKeys("Ctrl+N");
    open(folder / "job.warplens");
    EXPECT_EQ(reports(), before);
    EXPECT_EQ(runInFolder("warplens-cli run job.warplens --output-dir results"), 0);
  }
};

TEST_F(ScanJob, GivesThePorosityWithinADraggedCylinder) {
  openVolume(core());
  rightClickVoxel(1, 1, {"Limit to a Cylinder"});
  dragOnSlice({at(37, 20), at(30, 20)});
  EXPECT_NEAR(box("radius").text().toDouble(), 10, 0.15);
  dragOnSlice({at(22, 22), at(25, 22)});
  EXPECT_NEAR(box("center").text().toDouble(), 23, 0.15);
  undo();
  enter("radius", "15");
  EXPECT_EQ(report()["foreground"], coreVoxels);
  EXPECT_GT(colorOf("XY", 2, 2).blue(), colorOf("XY", 2, 2).red() + 15);

  addStepNamed("porosity");
  EXPECT_EQ(figure("Total porosity"), "3.96 %");
  EXPECT_EQ(figure("Closed"), "0.43 %");
  EXPECT_EQ(figure("Connected along z"), "Yes, 3.53 %");
  EXPECT_EQ(figure("Connected along x"), "No");
  EXPECT_THAT(legend(), mentions("Open pores", "Closed pores"));
  const QPolygonF bySlice = find<widgets::CurvePlot>(window, "Porosity, %").points();
  const auto addShare = [](double sum, const QPointF& slice) { return sum + slice.y(); };
  EXPECT_NEAR(
      std::accumulate(bySlice.begin(), bySlice.end(), 0.0, addShare) / static_cast<double>(bySlice.size()),
      3.96, 0.005);
  expectTheSameWhenOpenedAgain();

  rightClickListed("Region", {"Switch Off"});
  showStep("Porosity");
  EXPECT_GT(report()["porosity"], 0.5);
}

TEST_F(ScanJob, JoinsOutlinesAndMeasuresThicknessWithinThem) {
  openVolume(phantom({30, 30, 21}, [](const Vector3& at) { return at[0] >= 10 && at[0] < 19 ? 200 : 10; },
                     {.spacing = {2, 2, 2}, .unit = "um"}));
  rightClickVoxel(1, 1, {"Draw a Region"});
  const QPointF half = (at(1, 1) - at(0, 0)) / 2;
  const QPolygonF square = QPolygonF{at(5, 5), at(25, 5), at(25, 15), at(5, 15), at(5, 5)}.translated(-half);
  dragOnSlice(square);
  EXPECT_EQ(report()["foreground"], 200 * 21);
  turnWheel(slice("XY"), at(1, 1), 4);
  dragOnSlice(square);
  EXPECT_EQ(report()["foreground"], 200 * 5);

  addStepNamed("trabecular");
  EXPECT_EQ(figure("Mean"), "20 µm");
  EXPECT_EQ(figure("Foreground"), "450 (45.0 %)");
  EXPECT_THAT(legend(), mentions("Thickness, µm"));
  EXPECT_THAT(colorOf("XY", 12, 7), looksLike(blend(widgets::viridis(1), 0.6, Qt::white)));
  expectTheSameWhenOpenedAgain();
}

TEST_F(ScanJob, TheMaskThatStaysUnderAStepWithNoResultFollowsItsThresholds) {
  openVolume(phantom({30, 30, 21}, [](const Vector3& at) { return at[0] >= 10 && at[0] < 19 ? 200 : 10; }));
  setThresholds("250", "260");
  const QColor plain = colorOf("XY", 12, 7);
  setThresholds("100", "150");
  ASSERT_NE(colorOf("XY", 12, 7), plain);

  const gui::NodeId scan = workspace.current();
  const gui::NodeId mask = workspace.findStep(scan, "hysteresis").value_or(scan);
  const gui::NodeId thickness = workspace.addStep(scan, "thickness");
  workspace.activate(thickness);
  workspace.session().setParameters(mask, {{"low", 250}, {"high", 260}});
  settle();
  ASSERT_EQ(workspace.state(thickness).result, nullptr);
  EXPECT_EQ(colorOf("XY", 12, 7), plain);
}

TEST_F(ScanJob, SplitsWithASliderThatTheObjectsFollow) {
  openVolume(grains());
  press("Objects");
  EXPECT_EQ(figure("Objects"), "2");
  addStepNamed("watershed");
  EXPECT_EQ(figure("Objects"), "3");
  EXPECT_NE(colorOf("XY", 10, 14), colorOf("XY", 20, 14));
  const auto* sizes = &find<widgets::HistogramPlot>(window, "Size distribution");
  EXPECT_EQ(sizes->histogram().counts.back(), 2);
  ASSERT_EQ(sizes->chart().marks.size(), 3U);
  EXPECT_EQ(sizes->chart().marks[1].label.toStdString() + " voxels", "D50 = " + figure("D50, by volume"));

  find<QSlider>(window, "Depth, voxels").setFocus();
  pressKeys("End");
  EXPECT_EQ(figure("Objects"), "2");
  EXPECT_EQ(sizes->histogram().counts.back(), 1);
  undo();
  press("Objects");
  EXPECT_EQ(figure("Objects"), "3");
  EXPECT_THAT(listedSteps(), testing::ElementsAre("Hysteresis", "Split", "Objects"));

  EXPECT_EQ(find<QComboBox>(window, "Colour of the objects").itemText(4), "sphericity");
  pick("Colour of the objects", "equivalent diameter, voxels");
  EXPECT_THAT(colorOf("XY", 36, 13), looksLike(blend(widgets::viridis(0), 0.6, Qt::white)));
  EXPECT_THAT(colorOf("XY", 8, 14), looksLike(blend(widgets::viridis(1), 0.6, Qt::white)));
}

TEST(RampLegend, SaysAtWhichEndItsRangeIsClipped) {
  const widgets::Legend::Entry below = gui::keysOfRamp("size", {2, 8}, {1, 8}).legend.back();
  EXPECT_EQ(QString(below.lowText + " to " + below.text), QString("≤ 2 to 8"));
  const widgets::Legend::Entry above = gui::keysOfRamp("size", {2, 8}, {2, 9}).legend.back();
  EXPECT_EQ(QString(above.lowText + " to " + above.text), QString("2 to ≥ 8"));
}

TEST_F(ScanJob, DeletesObjectsThatStayDeletedWhenTheirNumbersChange) {
  openVolume(grains());
  press("Objects");
  rightClickVoxel(36, 12, {"Delete Object 2"});
  EXPECT_EQ(figure("Objects"), "1");
  rightClickListed("Keep or delete objects", {"Edit"});
  onNextDialog([](QWidget& dialog) {
    type(find<QLineEdit>(dialog, "Search"), "watershed");
    QTest::keyClick(&find<QLineEdit>(dialog, "Search"), Qt::Key_Return);
  });
  rightClickListed("Keep or delete objects", {"Add a Step Before This…"});
  press("Objects");
  EXPECT_EQ(figure("Objects"), "2");

  clickAt(slice("XY"), at(8, 14));
  rightClickVoxel(1, 1, {"Keep Only the Selected Objects"});
  EXPECT_EQ(figure("Objects"), "1");
  EXPECT_THAT(colorOf("XY", 24, 14), looksLike(Qt::white));
  expectTheSameWhenOpenedAgain();
}

TEST_F(ScanJob, CutsWithABrushAndWithScissorsIn3D) {
  openVolume(grains());
  addStepNamed("brush");
  enter("radius", "5");
  dragOnSlice({at(16, 1), at(16, 23)});
  press("Objects");
  EXPECT_EQ(figure("Objects"), "3");

  showStep("Brush and scissors");
  pick("Tool", "Scissors");
  const QPointF middle = scene().toPixel({36, 12, 10});
  const double reach = QLineF(middle, scene().toPixel({36, 12, 16})).length();
  dragThrough(scene(), QPolygonF(QRectF(middle - QPointF(reach, reach), QSizeF(2 * reach, 2 * reach))));
  settle();
  press("Objects");
  EXPECT_EQ(figure("Objects"), "2");
  expectTheSameWhenOpenedAgain();
}

TEST_F(ScanJob, MeasuresInAnotherChannelAndBlendsThem) {
  writeStainedGrains(folder / "cells.nrrd");
  open(folder / "cells.nrrd");
  addStepNamed("split");
  press("Objects");
  pick("Values of", "Channel 1");
  EXPECT_EQ(find<QComboBox>(window, "Channel").currentText(), "Channel 1");
  exportTo("cells.csv");
  EXPECT_THAT(folder.read("cells.csv"), mentions(",90,90,90,36,12,10,"));

  pick("Overlay", "None");
  pick("Channel", "All, blended");
  EXPECT_THAT(legend(), mentions("Channel 0", "Channel 1"));
  EXPECT_GT(colorOf("XY", 36, 13).red(), colorOf("XY", 8, 14).red() + 100);
  EXPECT_GT(colorOf("XY", 8, 14).green(), 240);
  expectTheSameWhenOpenedAgain();
}

TEST_F(ScanJob, ShowsTheMaskAndTheProfileThatAStepWorksOn) {
  openVolume(grains());
  rightClickVoxel(1, 1, {"Limit to a Cylinder"});
  enter("radius", "99");
  const auto shareOfMiddleSlice = [this] { return find<widgets::CurvePlot>(window).points().at(10).y(); };
  const double before = shareOfMiddleSlice();
  addStepNamed("brush");
  EXPECT_EQ(find<QComboBox>(window, "Mask").currentText(), "Hysteresis");
  enter("radius", "6");
  dragOnSlice({at(36, 11), at(36, 13)});
  const double after = shareOfMiddleSlice();
  EXPECT_NEAR(before - after, 100.0 * 49 / (grainsShape[0] * grainsShape[1]), 1e-9);
  const QColor erased = colorOf("XY", 37, 13);

  press("Hysteresis");
  EXPECT_NE(colorOf("XY", 37, 13), erased);
  addStepNamed("mesh");
  EXPECT_EQ(colorOf("XY", 37, 13), erased);
  EXPECT_EQ(shareOfMiddleSlice(), after);
}

TEST_F(ScanJob, ErodesARegionThatIsChosenAsTheMask) {
  openVolume(core());
  rightClickVoxel(1, 1, {"Limit to a Cylinder"});
  const Index before = report()["foreground"];
  addStepNamed("erode");
  pick("Mask", "Region");
  pick("Operation", "Erode: shrink");
  const Index eroded = report()["foreground"];
  EXPECT_LT(eroded, before);
  press("Hysteresis");
  EXPECT_EQ(report()["region"], eroded);
}

TEST_F(ScanJob, ListsThePagesOfOneStepInFull) {
  openVolume(grains());
  press("Objects");
  auto& tabs = find<QTabBar>(window, "Details");
  const auto wholeTabs = [&] {
    QStringList names;
    for (int index = 0; index < tabs.count(); ++index) {
      if (tabs.isTabVisible(index) && tabs.rect().contains(tabs.tabRect(index))) names << tabs.tabText(index);
    }
    return names;
  };
  press("Prepare");
  EXPECT_THAT(wholeTabs(), testing::ElementsAre("Profile", "Threshold curve", "Objects"));
  press("Objects");
  rightClickVoxel(36, 12, {"Delete Object 2"});
  EXPECT_THAT(wholeTabs(), testing::ElementsAre("Sizes", "Objects"));
}

TEST_F(ScanJob, ReportsItsStepsInOrderWithTheirChannelsAndTheSizes) {
  writeStainedGrains(folder / "cells.nrrd");
  open(folder / "cells.nrrd");
  press("Objects");
  addStepNamed("split");
  press("Objects");
  pick("Values of", "Channel 1");
  onNextDialog([&](QWidget& dialog) {
    click(find<QAbstractButton>(dialog, "Save…"));
    answerNextFileDialog(folder / "report.html");
  });
  pressKeys("Ctrl+R");
  const std::string text = QString::fromStdString(folder.read("report.html"))
                               .remove(QRegularExpression("base64,[^\"]*|\n"))
                               .toStdString();
  EXPECT_THAT(text, testing::ContainsRegex("<figcaption>Sizes.*<h3>Hysteresis.*<td>Channel 0<.*<h3>Split.*"
                                           "<h3>Objects.*<th>Values of</th><td>Channel 1<"));
}

TEST_F(ScanJob, MeasuresLabelsFromAFileUnderTheirOwnNumbers) {
  io::writeFile(Executor(Device::cpu), folder / "labels.nrrd",
                phantom(grainsShape, [](const Vector3& at) { return 7 * grainAt(at); }));
  openVolume(grains());
  addStepNamed("import", [this] { answerNextFileDialog(folder / "labels.nrrd"); });
  press("Objects");
  EXPECT_EQ(figure("Objects"), "3");
  clickAt(*details().viewport(), detailPixel(2));
  EXPECT_EQ(workspace.selectable(workspace.current())->applied(), "label == 21");
  EXPECT_THAT(visibleText(window), mentions("x = 36"));
  expectTheSameWhenOpenedAgain();
}

TEST_F(ScanJob, TakesAClusterAsAMaskAndAThresholdFromTheCurve) {
  openVolume(phantom(grainsShape, [](const Vector3& at) { return 60 * grainAt(at); }));
  showDetails("Threshold curve");
  auto& counts = find<widgets::CurvePlot>(find<widgets::ViewPanel>(window, "Details"), "Objects");
  EXPECT_EQ(counts.points()[counts.points().size() / 2].y(), 2);
  clickAt(counts, counts.toPixel({150, 1}));
  EXPECT_NEAR(box("low").text().toDouble(), 150, 6);
  EXPECT_EQ(report()["foreground"], 257);

  addKMeans("4");
  const Index second = report()["sizes"][2];
  rightClickVoxel(24, 14, {"Take Cluster 2 as a Mask"});
  EXPECT_EQ(report()["foreground"], second);
}

TEST_F(ScanJob, MeasuresALineAndPlotsItsValues) {
  openVolume(grains({.spacing = {0.5, 0.5, 0.5}, .unit = "mm"}));
  rightClickVoxel(1, 1, {"Ruler"});
  const auto* ruler = qobject_cast<widgets::RulerTool*>(window.findChild<gui::VolumeDisplay*>()->tool());
  ASSERT_NE(ruler, nullptr);
  double drawn = 0;
  const QObject listener;
  QObject::connect(ruler, &widgets::RulerTool::moved, &listener, [&](const Vector3& from, const Vector3& to) {
    drawn = 0.5 * std::hypot(to[0] - from[0], to[1] - from[1]);
  });
  dragOnSlice({at(2, 2), at(14, 18)});
  EXPECT_NEAR(report()["length"].get<double>(), drawn, 1e-9);
  EXPECT_NEAR(report()["length"].get<double>(), 10, 0.1);
  const QPolygonF values = find<widgets::CurvePlot>(window, "Line profile").points();
  EXPECT_NEAR(values.front().y(), 10, 1e-9);
  EXPECT_NEAR(values[values.size() / 2].y(), 200, 1e-9);
}

TEST_F(ScanJob, RemembersALayoutAndGivesA3DFigureAWhiteGround) {
  openVolume(grains());
  EXPECT_GT(slice("XY").width(), 3 * scene().width() / 2);
  pick("Layout", "3D large");
  EXPECT_GT(scene().width(), 3 * slice("XY").width() / 2);
  chooseFromMenu(panelOf(scene()), "Options of this view", "White Background");
  EXPECT_THAT(colorAt(scene(), {2, 40}), looksLike(Qt::white));
  open(folder / "scan.nrrd");
  EXPECT_EQ(find<QComboBox>(window, "Layout").currentText(), "3D large");
}

}  // namespace
}  // namespace warplens::test
