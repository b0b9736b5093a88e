#include "widgets/plots/histogram_plot.hpp"

#include <algorithm>

#include "compute/core/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

HistogramPlot::HistogramPlot(QWidget* parent) : Plot(Qt::Horizontal, parent) {
  xAxis->grid()->setVisible(false);
  addPainter("main", [this](QPainter& painter) { paintBars(painter); });
  setLogarithmic(false);
}

void HistogramPlot::setHistogram(const Histogram& histogram, const Axis& axis, const QString& countTitle) {
  const bool isNew = histogram_.counts.empty() || axis != axis_;
  histogram_ = histogram;
  axis_ = axis;
  yAxis->setLabel(countTitle);
  setAccessibleName(tr("Histogram of %1").arg(toQt(axis.title)));
  if (isNew) {
    describeAxis(xAxis, axis);
    showAllBins();
  }
  fitCounts();
}

void HistogramPlot::showAllBins() {
  if (histogram_.edges.empty()) return;
  showRange(xAxis, {histogram_.edges.front(), histogram_.edges.back()});
}

void HistogramPlot::setLogarithmic(bool logarithmic) {
  const int ticks = yAxis->ticker()->tickCount();
  yAxis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  yAxis->setTicker(countTicker(logarithmic));
  yAxis->ticker()->setTickCount(ticks);
  fitCounts();
}

void HistogramPlot::fitCounts() {
  const double most =
      histogram_.counts.empty() ? 1 : std::max(1.0, static_cast<double>(std::ranges::max(histogram_.counts)));
  const bool logarithmic = yAxis->scaleType() == QCPAxis::stLogarithmic;
  yAxis->setRange(logarithmic ? QCPRange(0.5, 2 * std::pow(most, 1.1)) : QCPRange(0, 1.08 * most));
  requestReplot();
}

QColor HistogramPlot::barColor(double /*position*/) const {
  return theme().accent;
}

// Bins narrower than a pixel are drawn as one bar, as tall as the tallest, so that no spike is lost.
void HistogramPlot::paintBars(QPainter& painter) const {
  const double pixel = 1 / devicePixelRatioF();
  const QRectF area = axisRect()->rect();
  const auto edgeAt = [&](std::size_t edge) {
    return std::clamp(std::round(xAxis->coordToPixel(histogram_.edges[edge]) / pixel) * pixel,
                      area.left() - 2, area.right() + 2);
  };
  Index tallest = 0;
  double left = histogram_.edges.empty() ? 0 : edgeAt(0);
  for (std::size_t bin = 0; bin < histogram_.counts.size(); ++bin) {
    const double right = edgeAt(bin + 1);
    if (right > area.left()) tallest = std::max(tallest, histogram_.counts[bin]);
    if (right == left) continue;
    if (tallest > 0) {
      const double width = right - left;
      const double hairline = width >= 6 ? 1 : 0;
      const double gap = axis_.isCategorical() ? width / 6 : hairline;
      const double top = std::min(yAxis->coordToPixel(static_cast<double>(tallest)), area.bottom() - 2);
      const QRectF bar(left + (axis_.isCategorical() ? gap / 2 : 0), top, width - gap, area.bottom() - top);
      painter.fillRect(bar, barColor(xAxis->pixelToCoord(bar.center().x())));
    }
    tallest = 0;
    left = right;
  }
}

QString HistogramPlot::describe(QPointF pixel) const {
  const std::vector<double>& edges = histogram_.edges;
  const auto after = std::ranges::upper_bound(edges, xAxis->pixelToCoord(pixel.x()));
  if (after == edges.begin() || after == edges.end()) return {};
  const QString bin = axis_.isCategorical()
                          ? axis_.describe((after[-1] + *after) / 2)
                          : tr("%1 to %2").arg(axis_.describe(after[-1]), axis_.describe(*after));
  return QString("%1\n%2: %3")
      .arg(bin, yAxis->label(), toQt(formatCount(histogram_.counts[after - edges.begin() - 1])));
}

}  // namespace warplens::widgets
