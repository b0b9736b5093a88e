#pragma once

#include "app/io/files.hpp"
#include "tests/gui/table_test.hpp"
#include "tests/support/data.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/legend.hpp"
#include "widgets/plots/threshold_plot.hpp"
#include "widgets/volume/scene_view.hpp"
#include "widgets/volume/slice_view.hpp"

namespace warplens::test {

/// The window with a volume's views in it.
class VolumeTest : public TableTest {
 protected:
  void openVolume(const Volume& volume) {
    io::writeFile(Executor(Device::cpu), folder / "scan.nrrd", volume);
    open(folder / "scan.nrrd");
  }

  Volume readVolume(const char* name) {
    return std::get<Volume>(io::readFile(Executor(Device::cpu), folder / name).data);
  }

  void dragHandle(double Interval::* handle, double to) {
    auto& plot = find<widgets::ThresholdPlot>(window);
    const auto pixel = [&](double value) {
      return QPointF(plot.xAxis->coordToPixel(value), plot.axisRect()->bottom() - 3);
    };
    drag(plot, pixel(plot.thresholds().value_or(Interval{}).*handle), pixel(to));
    settle();
  }

  void setThresholds(const QString& low, const QString& high) {
    enter("high", high);
    enter("low", low);
  }

  widgets::SliceView& slice(const QString& title) {
    return find<widgets::SliceView>(window, title + " slice");
  }
  widgets::SceneView& scene() { return find<widgets::SceneView>(window); }

  /// A little off the voxel's middle, where the crosshair may be.
  QColor colorOf(const QString& view, Index across, Index up) {
    return colorAt(slice(view), slice(view).toPixel(across, up) + QPointF(2, 2));
  }

  /// That of the slices.
  std::string legend() { return find<widgets::Legend>(window).accessibleDescription().toStdString(); }
};

}  // namespace warplens::test
