#pragma once

#include <optional>

#include "base/bins.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::widgets {

struct HistogramChart {
  /// Some of the counted values, such as a cluster or the selection.
  struct Part {
    QString name;
    /// Invalid for the theme's accent.
    QColor color;
    std::vector<Index> counts;
    std::vector<double> sums;
  };

  /// A labelled line at a value, such as a median.
  struct Mark {
    QString label;
    double value = 0;
  };

  Histogram histogram;
  Axis axis;
  /// What was counted, such as "Rows".
  QString unit;
  Normalize normalize = Normalize::none;
  bool cumulative = false;
  /// Counts are stacked within the whole. Normalised parts are outlines, each of its own total.
  std::vector<Part> parts;
  /// With these, the bars are sums of weights, here and in the parts.
  std::vector<double> sums;
  /// They are in ascending order.
  std::vector<Mark> marks;
};

class HistogramPlot : public Plot {
  Q_OBJECT

 public:
  explicit HistogramPlot(QWidget* parent = nullptr);

  /// The visible range stays, unless the axis is a new one.
  void setChart(HistogramChart chart);
  void showAllBins();
  void setLogarithmic(bool logarithmic);

  [[nodiscard]] const HistogramChart& chart() const { return chart_; }
  [[nodiscard]] const Histogram& histogram() const { return chart_.histogram; }
  [[nodiscard]] std::optional<std::size_t> binAt(QPointF pixel) const;

 protected:
  [[nodiscard]] QString describe(QPointF pixel) const override;
  [[nodiscard]] virtual QBrush barBrush(double position) const;

 private:
  [[nodiscard]] std::vector<QRectF> barsOf(const std::vector<double>& heights) const;
  [[nodiscard]] QString heightTitle() const;
  void paintBars(QPainter& painter) const;
  void paintMarks(QPainter& painter) const;
  void fitHeights();

  HistogramChart chart_;
  /// The tops of the whole's bars, then those of each part's.
  std::vector<std::vector<double>> tops_;
};

/// For all of `plots` at once.
QCheckBox* makeLogSwitch(std::initializer_list<HistogramPlot*> plots);

}  // namespace warplens::widgets
