#pragma once

#include "compute/histogram/histogram.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::widgets {

class HistogramPlot : public Plot {
  Q_OBJECT

 public:
  explicit HistogramPlot(QWidget* parent = nullptr);

  /// `countTitle` names what was counted. The visible range stays, unless the axis is a new one.
  void setHistogram(const Histogram& histogram, const Axis& axis, const QString& countTitle);
  void showAllBins();
  void setLogarithmic(bool logarithmic);

  [[nodiscard]] const Histogram& histogram() const { return histogram_; }
  [[nodiscard]] const Axis& axis() const { return axis_; }

 protected:
  [[nodiscard]] QString describe(QPointF pixel) const override;
  [[nodiscard]] virtual QColor barColor(double position) const;

 private:
  void paintBars(QPainter& painter) const;
  void fitCounts();

  Histogram histogram_;
  Axis axis_;
};

}  // namespace warplens::widgets
