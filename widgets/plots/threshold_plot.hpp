#pragma once

#include <optional>

#include "widgets/plots/histogram_plot.hpp"

namespace warplens::widgets {

/// A histogram with two handles to drag. One pushes the other along, so they never cross.
class ThresholdPlot : public HistogramPlot {
  Q_OBJECT

 public:
  explicit ThresholdPlot(QWidget* parent = nullptr);

  /// Of `dark` objects, the strong values are those below low.
  void setThresholds(Interval thresholds, bool dark);
  /// Values above the limit are background, whatever the thresholds are.
  void setLimit(double limit);
  /// While there are any, the bars have the colours of the clusters that these part, and there is no handle.
  void setClusterBounds(std::optional<std::vector<double>> bounds);
  [[nodiscard]] std::optional<Interval> thresholds() const { return thresholds_; }

 signals:
  void thresholdsDragged(warplens::Interval thresholds);

 protected:
  [[nodiscard]] QBrush barBrush(double position) const override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  /// Which end of the thresholds; null for neither.
  using Handle = double Interval::*;

  [[nodiscard]] double valueOf(Handle handle) const { return thresholds_.value_or(Interval{}).*handle; }
  [[nodiscard]] QString labelOf(Handle handle) const;
  [[nodiscard]] QRectF flagOf(Handle handle) const;
  [[nodiscard]] Handle handleAt(QPointF pixel) const;
  void paintHandles(QPainter& painter) const;

  std::optional<Interval> thresholds_;
  bool dark_ = false;
  double limit_ = infinity;
  /// A weak value is kept in one voxel and dropped in another, so its bar has both colours.
  QBrush weakBrush_;
  std::optional<std::vector<double>> clusterBounds_;
  Handle dragged_ = nullptr;
  /// From the handle to where it was grabbed, so that it does not jump.
  double grabOffset_ = 0;
};

}  // namespace warplens::widgets
