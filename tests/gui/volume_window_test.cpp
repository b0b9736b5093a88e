#include <QComboBox>

#include "app/io/files.hpp"
#include "tests/gui/window_test.hpp"
#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/plots/threshold_plot.hpp"
#include "widgets/volume/slice_view.hpp"

namespace warplens::test {
namespace {

using widgets::SliceView;
using widgets::ThresholdPlot;

constexpr double overlayOpacity = 150.0 / 255;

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

class VolumeWindow : public WindowTest {
 protected:
  void openVolume(const Volume& volume) {
    io::writeFile(Executor(Device::cpu), folder / "scan.nrrd", volume);
    open(folder / "scan.nrrd");
  }

  void dragHandle(double Interval::* handle, double to) {
    auto& plot = find<ThresholdPlot>(window);
    const auto pixel = [&](double value) {
      return QPointF(plot.xAxis->coordToPixel(value), plot.axisRect()->center().y());
    };
    drag(plot, pixel(plot.thresholds().value_or(Interval{}).*handle), pixel(to));
    settle();
  }

  void setThresholds(const QString& low, const QString& high) {
    enter("high", high);
    enter("low", low);
  }

  bool isLit(const QString& view, Index across, Index up) {
    auto& slice = find<SliceView>(window, view + " slice");
    const QColor color = colorAt(slice, slice.toPixel(across, up));
    return color.red() > color.blue() + 100;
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
  EXPECT_THAT(visibleText(find<QWidget>(window, "XY")), mentions("Not updated"));
}

TEST_F(VolumeWindow, ShowsThreeClassesAndStepsThroughSlices) {
  openVolume(brightWithATail());
  setThresholds("50", "200");
  QTest::keyClick(&find<QComboBox>(window, "Mode"), Qt::Key_Down);
  settle();
  auto& slice = find<SliceView>(window, "XY slice");
  EXPECT_THAT(colorAt(slice, slice.toPixel(2, 3)),
              looksLike(blend(widgets::foregroundColor, overlayOpacity, Qt::white)));
  EXPECT_THAT(colorAt(slice, slice.toPixel(7, 1)),
              looksLike(blend(widgets::undecidedColor, 130.0 / 255, QColor(104, 104, 104))));

  turnWheel(slice, slice.rect().center(), 1);
  settle();
  EXPECT_THAT(visibleText(window), mentions("z = 3"));
  EXPECT_THAT(colorAt(slice, slice.toPixel(2, 3)), looksLike(Qt::black));
}

TEST_F(VolumeWindow, PutsThePatientsRightOnTheLeftAtItsPhysicalAspect) {
  // The index grows toward the patient's right, so the bright voxel, at a low x, is on the patient's left.
  openVolume(brightWithATail(
      {.spacing = {1, 2, 1}, .direction = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, .anatomical = true}));
  setThresholds("150", "200");
  auto& axial = find<SliceView>(window, "Axial slice");
  const double pixelsPerUnit = axial.height() / 14.0;
  const auto redAt = [&](double right, double down) {
    return colorAt(axial, QRectF(axial.rect()).center() + QPointF(right, down) * pixelsPerUnit).red();
  };
  EXPECT_GT(redAt(2, 0.9), 250);
  EXPECT_EQ(redAt(2.6, 0), 0);
  EXPECT_EQ(redAt(2, 1.1), 0);
  EXPECT_EQ(redAt(-2, 0), 0);
}

TEST_F(VolumeWindow, ExportsTheMaskAndAnOpaquePictureOfASlice) {
  openVolume(brightWithATail({.spacing = {1, 2, 4}, .unit = "mm"}));
  setThresholds("50", "200");
  EXPECT_EQ(figure("Its volume"), "24 mm³");
  exportTo("mask.nrrd");
  const auto mask = std::get<Volume>(io::readFile(Executor(Device::cpu), folder / "mask.nrrd").data);
  EXPECT_EQ(std::ranges::count(hostValues(mask.values), 255), 3);
  EXPECT_EQ(mask.geometry.spacing, (Vector3{1, 2, 4}));

  auto& slice = find<SliceView>(window, "XY slice");
  answerNextFileDialog(folder / "slice.png");
  click(find<QAbstractButton>(find<QWidget>(window, "XY"), "Save a picture of this view"));
  settle();
  const QImage picture(QString::fromStdString(folder / "slice.png"));
  EXPECT_FALSE(picture.hasAlphaChannel());
  EXPECT_THAT(picture.pixelColor((slice.toPixel(2, 3) * slice.devicePixelRatioF()).toPoint()),
              looksLike(blend(widgets::foregroundColor, overlayOpacity, Qt::white)));
}

TEST_F(VolumeWindow, OpensAConstantVolumeAndOneWithNoValue) {
  openVolume({{2, 2, 1}, hostArray(Doubles(4, 7))});
  EXPECT_EQ(figure("Foreground"), "0");
  openVolume({{2, 2, 1}, hostArray(Doubles(4, notANumber))});
  EXPECT_EQ(figure("Missing"), "4 (100.0 %)");
}

}  // namespace
}  // namespace warplens::test
