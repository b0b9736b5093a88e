#include <QAbstractSpinBox>
#include <QScopedValueRollback>
#include <QSlider>

#include "tests/gui/volume_test.hpp"
#include "widgets/chrome/view_panel.hpp"
#include "widgets/plots/curve_plot.hpp"
#include "widgets/volume/scene_canvas.hpp"

namespace warplens::test {
namespace {

using widgets::SliceView;

constexpr double overlayOpacity = 0.6;

/// In the middle slice of each axis: a bright voxel, two faint ones that lead from it, and a faint one apart.
Volume brightWithATail(const Geometry& geometry = {}) {
  constexpr Shape shape{9, 7, 5};
  std::vector<std::uint8_t> values(voxelCount(shape));
  const auto at = [&](Index x, Index y) -> std::uint8_t& {
    return values[(2 * shape[1] + y) * shape[0] + x];
  };
  at(2, 3) = 250;
  at(3, 3) = at(4, 3) = at(7, 1) = 100;
  return {shape, hostArray(values), geometry};
}

class VolumeWindow : public VolumeTest {
 protected:
  bool isLit(const QString& view, Index across, Index up) {
    const QColor color = colorOf(view, across, up);
    return color.red() > color.blue() + 60;
  }

  /// Of the values that are neither black nor white.
  QColor shadeOf(double value) {
    const Interval range = workspace.profile(workspace.current()).contrast.window;
    const auto level = static_cast<int>(255 * (value - range.low) / range.width());
    return {level, level, level};
  }
};

TEST_F(VolumeWindow, SlicesAndCountsFollowTheHandles) {
  openVolume(brightWithATail());
  setThresholds("150", "200");
  EXPECT_EQ(figure("Foreground"), "1 (0.3 %)");
  EXPECT_TRUE(isLit("XY", 2, 3));
  EXPECT_FALSE(isLit("XY", 4, 3) || isLit("XZ", 4, 2) || isLit("YZ", 3, 2));

  dragHandle(&Interval::low, 40);
  EXPECT_NEAR(box("low").text().toDouble(), 40, 1);
  EXPECT_EQ(figure("Foreground"), "3 (1.0 %)");
  EXPECT_TRUE(isLit("XY", 4, 3) && isLit("XZ", 4, 2) && isLit("YZ", 3, 2));
  EXPECT_FALSE(isLit("XY", 7, 1));

  dragHandle(&Interval::high, 80);
  EXPECT_EQ(figure("Foreground"), "4 (1.3 %)");
  EXPECT_TRUE(isLit("XY", 7, 1));
}

TEST_F(VolumeWindow, OneHandlePushesTheOther) {
  openVolume(brightWithATail());
  setThresholds("50", "120");
  dragHandle(&Interval::low, 180);
  EXPECT_EQ(box("low").text(), box("high").text());
  EXPECT_EQ(figure("Foreground"), "1 (0.3 %)");

  enter("low", "240");  // Typing pushes nothing.
  EXPECT_THAT(visibleText(window), mentions("Not updated"));
}

TEST_F(VolumeWindow, TellsTheClassesApartAsFillOrOutline) {
  openVolume(brightWithATail());
  setThresholds("50", "200");
  EXPECT_THAT(colorOf("XY", 2, 3), looksLike(blend(widgets::foregroundColor, overlayOpacity, Qt::white)));
  EXPECT_THAT(colorOf("XY", 3, 3), looksLike(blend(widgets::weakKeptColor, overlayOpacity, shadeOf(100))));
  EXPECT_THAT(colorOf("XY", 7, 1), looksLike(blend(widgets::undecidedColor, overlayOpacity, shadeOf(100))));
  EXPECT_THAT(legend(), mentions("Strong", "Weak, kept", "Weak, dropped"));

  pick("Mode", "Three classes");
  QTest::keyClick(&find<QSlider>(window, "Opacity of the overlay"), Qt::Key_End);
  EXPECT_THAT(colorOf("XY", 3, 3), looksLike(widgets::undecidedColor));

  pick("Overlay", "Outline");
  SliceView& view = slice("XY");
  EXPECT_THAT(colorOf("XY", 7, 1), looksLike(shadeOf(100)));
  const QPointF side = (view.toPixel(7, 1) + view.toPixel(8, 1)) / 2;
  EXPECT_THAT(colorAt(view, {std::ceil(side.x() - 0.6) - 1, side.y()}), looksLike(widgets::undecidedColor));
  pick("Overlay", "None");
  EXPECT_THAT(colorAt(view, {std::ceil(side.x() - 0.6) - 1, side.y()}), looksLike(shadeOf(100)));
}

TEST_F(VolumeWindow, LinksItsSlicesByACrosshairAndReadsOutAVoxel) {
  openVolume(brightWithATail({.spacing = {1, 2, 4}, .unit = "mm", .origin = {100, 0, 0}}));
  setThresholds("50", "200");
  SliceView& view = slice("XY");
  clickAt(view, view.toPixel(7, 1));
  EXPECT_THAT(visibleText(window), mentions("x = 7", "y = 1", "z = 2"));
  EXPECT_EQ(view.readout(), "Voxel 7, 1, 2\n107; 2; 8 mm\nValue 100 · Weak, dropped");
  EXPECT_GT(colorOf("YZ", 1, 2).blue(), 150);

  drag(view, view.toPixel(7, 5), view.toPixel(2, 6));  // Along one of its lines.
  QTest::keyClick(&view, Qt::Key_Down, Qt::ShiftModifier);
  turnWheel(view, view.rect().center(), 1);
  settle();
  EXPECT_THAT(visibleText(window), mentions("x = 2", "y = 2", "z = 3"));
  EXPECT_THAT(colorOf("XY", 7, 1), looksLike(Qt::black));
}

TEST_F(VolumeWindow, ProjectsTheMaximumAndGoesToItOnAClick) {
  openVolume(brightWithATail());
  setThresholds("150", "200");
  EXPECT_FALSE(isLit("YZ", 3, 2));
  pick("Projection", "Max. projection");
  EXPECT_TRUE(isLit("YZ", 3, 2));
  clickAt(slice("YZ"), slice("YZ").toPixel(1, 2));
  pick("Projection", "Slices");
  EXPECT_THAT(visibleText(window), mentions("x = 7", "y = 1"));
}

TEST_F(VolumeWindow, SetsWindowLevelAndColourMap) {
  openVolume(brightWithATail());
  pick("Overlay", "None");
  type(find<QLineEdit>(find<QAbstractSpinBox>(window, "Level")), "100");
  type(find<QLineEdit>(find<QAbstractSpinBox>(window, "Window")), "400");
  EXPECT_THAT(colorOf("XY", 0, 0), looksLike(QColor(64, 64, 64)));
  pick("Colour map", "Viridis");
  EXPECT_THAT(colorOf("XY", 7, 1), looksLike(widgets::viridis(0.5)));

  SliceView& view = slice("XY");
  QTest::mousePress(&view, Qt::RightButton, {}, {20, 20});
  QTest::mouseMove(&view, {20, 70});
  QTest::mouseRelease(&view, Qt::RightButton, {}, {20, 70});
  EXPECT_EQ(find<QLineEdit>(find<QAbstractSpinBox>(window, "Level")).text(), "180");
}

TEST_F(VolumeWindow, PutsThePatientsRightOnTheLeftAtItsPhysicalAspect) {
  // The index grows toward the patient's right, so the bright voxel, at a low x, is on the patient's left.
  openVolume(brightWithATail(
      {.spacing = {1, 2, 1}, .direction = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, .anatomical = true}));
  setThresholds("150", "200");
  press("Show the crosshair");
  SliceView& axial = slice("Axial");
  const double pixelsPerUnit = (axial.height() - 2 * widgets::SliceViewport::margin) / 14;
  const auto redAt = [&](double right, double down) {
    return colorAt(axial, QRectF(axial.rect()).center() + QPointF(right, down) * pixelsPerUnit).red();
  };
  EXPECT_GT(redAt(2, 0.9), 250);
  EXPECT_EQ(redAt(2.6, 0), 0);
  EXPECT_EQ(redAt(2, 1.1), 0);
  EXPECT_EQ(redAt(-2, 0), 0);

  // The 3D view looks at the patient from the front too.
  const QPointF lit = scene().toPixel({2, 3, 2});
  EXPECT_GT(lit.x(), scene().width() / 2.0 + 10);
  EXPECT_GT(colorAt(scene(), lit).red(), 60);
  EXPECT_LT(colorAt(scene(), {scene().width() - lit.x(), lit.y()}).red(), 30);
}

TEST_F(VolumeWindow, CatchesUpIn3dOnlyAfterADrag) {
  openVolume(brightWithATail());
  setThresholds("150", "200");
  const auto isLitIn3d = [&] { return colorAt(scene(), scene().toPixel({7, 1, 2})).red() > 60; };
  auto& plot = find<widgets::ThresholdPlot>(window);
  const auto at = [&](double value) {
    return plot.mapTo(&window,
                      QPoint(qRound(plot.xAxis->coordToPixel(value)), plot.axisRect()->bottom() - 3));
  };
  // Through the window system, which keeps the state of the buttons.
  QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, at(200));
  QTest::mouseMove(window.windowHandle(), at(50));
  waitUntil([&] { return isLit("XY", 7, 1); });
  QTest::qWait(400);
  EXPECT_FALSE(isLitIn3d());
  QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, at(50));
  settle();
  EXPECT_TRUE(isLitIn3d());
}

TEST_F(VolumeWindow, SaysThatItsCancelled3dViewIsBehindAndTriesAgainOnAClick) {
  openVolume(brightWithATail());
  workspace.session().setParameters(window.stepPage()->step(), {{"high", 200}});
  waitUntil([&] { return !scene().accessibleDescription().isEmpty(); });
  workspace.jobs().cancelAll();
  settle();
  EXPECT_THAT(scene().accessibleDescription().toStdString(), mentions("Not updated"));
  clickAt(scene(), {5, 5});
  EXPECT_EQ(scene().accessibleDescription(), "");
}

TEST_F(VolumeWindow, LetsAnyViewFillTheTab) {
  openVolume(brightWithATail());
  const QSize before = slice("XZ").size();
  click(find<QAbstractButton>(find<QWidget>(window, "XZ"), "Fill the tab (Ctrl+M)"));
  settle();
  EXPECT_GT(slice("XZ").height(), 3 * before.height());
  EXPECT_THROW(slice("XY"), std::runtime_error);
  setThresholds("50", "80");  // While the others are hidden.
  QTest::keySequence(&window, QKeySequence("Ctrl+M"));
  settle();
  EXPECT_EQ(slice("XZ").size(), before);
  EXPECT_TRUE(isLit("XY", 7, 1));
}

TEST_F(VolumeWindow, SuggestsThresholdsForBrightAndDarkObjects) {
  openVolume(brightWithATail());
  EXPECT_EQ(figure("Foreground"), "4 (1.3 %)");
  chooseFromMenu(window, "Suggest", "Brightest of 3 Classes, Plus Connected Middle Class (Multi-Otsu)");
  EXPECT_EQ(figure("Foreground"), "3 (1.0 %)");
  chooseFromMenu(window, "Suggest", "Brightest of 3 Classes (Multi-Otsu)");
  EXPECT_EQ(figure("Foreground"), "1 (0.3 %)");
  press("Dark objects, such as pores");
  chooseFromMenu(window, "Suggest", "Darkest of 3 Classes (Multi-Otsu)");
  EXPECT_EQ(figure("Foreground"), "311 (98.7 %)");
}

TEST_F(VolumeWindow, SuggestsAgainWhenDarkObjectsAreTicked) {
  Doubles values = sample<double>(8000, std::normal_distribution(160.0, 5.0), 1);
  for (std::size_t i = 0; i < 1600; ++i) values[i] -= 100;
  openVolume({{20, 20, 20}, hostArray(values)});
  EXPECT_EQ(figure("Foreground"), "6,400 (80.0 %)");
  setThresholds("200", "210");
  press("Dark objects, such as pores");
  EXPECT_EQ(figure("Foreground"), "1,600 (20.0 %)");
  EXPECT_LT(find<widgets::ThresholdPlot>(window).thresholds().value_or(Interval{0, 999}).high, 150);
}

TEST_F(VolumeWindow, DrawsIn3dWithADriverThatAllowsNoOtherThread) {
  const QScopedValueRollback imitation(widgets::SceneCanvas::imitatesUnthreadedDriver, true);
  openVolume(brightWithATail());
  setThresholds("150", "200");
  EXPECT_GT(colorAt(scene(), scene().toPixel({2, 3, 2})).red(), 60);
}

TEST_F(VolumeWindow, CropsByDraggingAndEveryAnalysisFollows) {
  openVolume(brightWithATail());
  setThresholds("50", "80");
  EXPECT_THAT(find<widgets::CurvePlot>(window).points(), testing::Contains(QPointF(2, 100.0 * 4 / 63)));
  press("Prepare");
  SliceView& view = slice("XY");
  const QPointF half = (view.toPixel(1, 0) - view.toPixel(0, 0)) / 2;
  drag(view, view.toPixel(0, 1) - half, view.toPixel(4, 1) - half);
  settle();
  EXPECT_EQ(box("crop-x").text(), "4");
  enter("spacing", "3");
  enter("unit", "um");
  press("Hysteresis");
  EXPECT_EQ(figure("Foreground"), "2 (1.1 %)");
  EXPECT_EQ(figure("Its volume"), "54 µm³");
  EXPECT_TRUE(isLit("XY", 7, 1) && !isLit("XY", 2, 3));

  const auto exported = [&](const QString& answer, const char* name) {
    answerNextQuestion(answer, [&] { answerNextFileDialog(folder / name); });
    press("export");
    return readVolume(name);
  };
  const Volume mask = exported("The &Whole Scan", "mask.nrrd");
  EXPECT_EQ(std::tuple(mask.shape, mask.geometry.spacing), std::tuple(Shape{9, 7, 5}, Vector3{3, 3, 3}));
  EXPECT_EQ(hostValues(mask.values)[(2 * 7 + 1) * 9 + 7], 255);
  EXPECT_EQ(exported("Only the C&rop", "crop.nrrd").shape, (Shape{5, 7, 5}));

  press("Prepare");
  enter("crop-x", "9");
  press("Hysteresis");
  press("export");
  EXPECT_THAT(visibleText(window), mentions("Not updated", "Prepare did not finish"));
  press("Prepare");
  press("Remove this step");
  EXPECT_EQ(figure("Foreground"), "4 (1.3 %)");
}

TEST_F(VolumeWindow, WarnsOfAPreparationThatNeverWorked) {
  openVolume(brightWithATail());
  workspace.addStep(workspace.current(), "prepare", {{"crop-x", {2, 99}}});
  settle();
  EXPECT_THAT(visibleText(window), mentions("Not updated"));
  // The views share one warning on the screen, and each has it in its figure.
  const auto* panel = &find<widgets::ViewPanel>(window, "XY");
  EXPECT_THAT(visibleText(*panel), testing::Not(mentions("Not updated")));
  EXPECT_THAT(panel->caption().back().text.toStdString(), mentions("Not updated"));
}

TEST_F(VolumeWindow, GreysTheBarsAboveTheLimit) {
  openVolume(brightWithATail());
  setThresholds("50", "80");
  const auto foregroundPixels = [this] {
    const QImage image = find<widgets::ThresholdPlot>(window).grab().toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x)
        count += image.pixelColor(x, y) == QColor(widgets::foregroundColor) ? 1 : 0;
    }
    return count;
  };
  const int before = foregroundPixels();
  enter("up-to", "150");
  EXPECT_THAT(foregroundPixels(), testing::AllOf(testing::Gt(0), testing::Lt(before)));
}

TEST_F(VolumeWindow, SplitsPhasesWithKMeans) {
  openVolume(brightWithATail({.unit = "mm"}));
  press("K-means");
  EXPECT_EQ(cellsOfRow(1), (QStringList{"1", "100", "3 (1.0 %)", "3 mm³"}));
  EXPECT_THAT(colorOf("XY", 2, 3), looksLike(blend(widgets::clusterColor(2), overlayOpacity, Qt::white)));
  exportTo("phases.nrrd");
  EXPECT_EQ(std::ranges::count(hostValues(readVolume("phases.nrrd").values), 1), 3);
  press("Remove this step");
  EXPECT_THAT(legend(), mentions("Strong"));
}

TEST_F(VolumeWindow, ExportsTheMaskAndAnOpaquePictureOfASlice) {
  openVolume(brightWithATail({.spacing = {1, 2, 4}, .unit = "mm"}));
  setThresholds("50", "200");
  EXPECT_EQ(figure("Its volume"), "24 mm³");
  exportTo("mask.nrrd");
  const auto mask = readVolume("mask.nrrd");
  EXPECT_EQ(std::ranges::count(hostValues(mask.values), 255), 3);
  EXPECT_EQ(mask.geometry.spacing, (Vector3{1, 2, 4}));

  answerNextFileDialog(folder / "surface.stl");
  chooseFromMenu(window, "More", "Export Surface…");
  EXPECT_EQ(folder.read("surface.stl").size(), 84 + 24 * 50);

  SliceView& view = slice("XY");
  const QImage picture = panelOf(view).picture();
  EXPECT_FALSE(picture.hasAlphaChannel());
  EXPECT_GT(picture.height(), view.height() + 10);  // With its legend.
  EXPECT_THAT(picture.pixelColor(((view.toPixel(2, 3) + QPointF(3, 3)) * view.devicePixelRatioF()).toPoint()),
              looksLike(blend(widgets::foregroundColor, overlayOpacity, Qt::white)));
}

TEST_F(VolumeWindow, SaysWhyAConstantVolumeOrOneWithNoValueHasNothing) {
  openVolume({{2, 2, 2}, hostArray(Doubles(8, 7))});
  EXPECT_EQ(figure("Foreground"), "0");
  EXPECT_THAT(visibleText(window), mentions("Every voxel with a value is 7"));
  EXPECT_THAT(colorOf("XY", 0, 0), looksLike(QColor(127, 127, 127)));
  openVolume({{2, 2, 2}, hostArray(Doubles(8, notANumber))});
  EXPECT_EQ(figure("Missing"), "8 (100.0 %)");
  EXPECT_THAT(visibleText(window), mentions("No voxel has a finite value"));
}

TEST_F(VolumeWindow, GivesASingleSliceAllTheRoom) {
  openVolume({{2, 1, 2}, hostArray(Doubles{0, 0, 0, 1})});
  EXPECT_TRUE(isLit("XZ", 1, 1));
  EXPECT_THROW(slice("XY"), std::runtime_error);
}

}  // namespace
}  // namespace warplens::test
