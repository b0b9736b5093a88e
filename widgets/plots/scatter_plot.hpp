#pragma once

#include <vector>

#include "widgets/plots/density_image.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::widgets {

/// Everything that one drawing of a scatter plot shows. It has markers or a density image.
struct ScatterPicture {
  Axis x;
  Axis y;
  std::vector<Marker> markers;
  DensityImage density;
  bool clustered = false;
  /// By cluster.
  std::vector<QPointF> centers;
};

class ScatterPlot : public Plot {
  Q_OBJECT

 public:
  explicit ScatterPlot(QWidget* parent = nullptr);

  /// The picture moves with the axes until the next one comes.
  void setPicture(ScatterPicture picture);
  void setRanges(Interval x, Interval y);

  [[nodiscard]] const ScatterPicture& picture() const { return picture_; }
  [[nodiscard]] QPointF toPixel(QPointF position) const;

 signals:
  /// The area inside the axes has another size.
  void areaResized();

 protected:
  [[nodiscard]] QString describe(QPointF pixel) const override;

 private:
  void paintDensity(QPainter& painter) const;
  void paintMarkers(QPainter& painter) const;
  void paintCenters(QPainter& painter) const;

  ScatterPicture picture_;
  QSize outerSize_;
};

}  // namespace warplens::widgets
