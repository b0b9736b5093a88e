#pragma once

#include <vector>

#include "widgets/plots/density_image.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::widgets {

/// Everything that one drawing of a scatter plot shows. It has markers or a density image.
struct ScatterPicture {
  Axis x;
  Axis y;
  Coloring coloring;
  std::vector<Marker> markers;
  /// Of the selected rows, if there is a selection; all rows are then in the backdrop.
  DensityImage density;
  QImage backdrop;
  /// By cluster; NaN for one that has no place on these axes.
  std::vector<QPointF> centers;
  std::optional<model::Trend> trend;
};

class ScatterPlot : public Plot {
  Q_OBJECT

 public:
  /// How far from the pointer a row is still under it, in pixels.
  static constexpr int reach = 10;

  explicit ScatterPlot(QWidget* parent = nullptr);

  /// The picture moves with the axes until the next one comes.
  void setPicture(ScatterPicture picture);
  void setRanges(Interval x, Interval y);
  /// From each marker to its centre.
  void showLines(bool shown);

  /// Answers `hovered`: rings the place of a row, and tells of it. Nothing is shown if the pointer has moved.
  void showRow(QPointF pixel, QPointF position, const QString& text);

  [[nodiscard]] const ScatterPicture& picture() const { return picture_; }
  /// How fine a density image should be.
  [[nodiscard]] QSize cellsInArea() const;
  /// Of the centre, the marker or the cell there.
  [[nodiscard]] std::optional<int> groupAt(QPointF pixel) const;

 signals:
  /// The area inside the axes has another size.
  void areaResized();
  /// The pointer rests there.
  void hovered(QPointF pixel);

 protected:
  [[nodiscard]] QString describe(QPointF /*pixel*/) const override { return {}; }
  bool event(QEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  void hoverAt(std::optional<QPointF> pixel);
  [[nodiscard]] std::optional<std::size_t> cellAt(QPointF pixel) const;
  [[nodiscard]] QRectF densityArea() const;
  [[nodiscard]] QColor colorOf(const Marker& marker) const;
  void paintLines(QPainter& painter) const;
  void paintMarkers(QPainter& painter) const;
  void paintCenters(QPainter& painter) const;
  void paintTrend(QPainter& painter) const;

  ScatterPicture picture_;
  bool lines_ = false;
  QSize areaSize_;
  QTimer resting_;
  std::optional<QPointF> pointer_;
  std::optional<QPointF> ringed_;
};

}  // namespace warplens::widgets
