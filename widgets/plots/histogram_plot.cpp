#include "widgets/plots/histogram_plot.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/heights.hpp"
#include "widgets/chrome/figure_stage.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

std::vector<std::vector<double>> topsOf(const HistogramChart& chart) {
  const auto heightsOf = [&](const std::vector<Index>& counts, const std::vector<double>& sums) {
    return normalizedSums(chart.sums.empty() ? std::vector<double>(counts.begin(), counts.end()) : sums,
                          chart.histogram.edges, chart.normalize, chart.cumulative);
  };
  std::vector<std::vector<double>> tops{heightsOf(chart.histogram.counts, chart.sums)};
  for (const HistogramChart::Part& part : chart.parts) {
    std::vector<double> heights = heightsOf(part.counts, part.sums);
    if (chart.normalize == Normalize::none && tops.size() > 1)
      std::ranges::transform(heights, tops.back(), heights.begin(), std::plus{});
    tops.push_back(std::move(heights));
  }
  return tops;
}

}  // namespace

HistogramPlot::HistogramPlot(QWidget* parent) : Plot(Qt::Horizontal, parent) {
  xAxis->grid()->setVisible(false);
  addPainter("main", [this](QPainter& painter) { paintBars(painter); });
  addPainter("axes", [this](QPainter& painter) { paintMarks(painter); });
  fitHeights();
}

void HistogramPlot::setChart(HistogramChart chart) {
  const bool isNew = histogram().counts.empty() || chart.axis != chart_.axis;
  chart_ = std::move(chart);
  tops_ = topsOf(chart_);
  setAxisTitle(yAxis, heightTitle());
  setAccessibleName(tr("Histogram of %1").arg(toQt(chart_.axis.title)));
  if (isNew || chart_.axis.kind == ColumnKind::text) describeAxis(xAxis, chart_.axis);
  if (isNew) showAllBins();
  fitHeights();
}

QString HistogramPlot::heightTitle() const {
  QString title = chart_.unit;
  if (chart_.normalize != Normalize::none)
    title = chart_.normalize == Normalize::share || chart_.cumulative ? tr("Share") : tr("Density");
  return chart_.cumulative ? tr("%1 so far").arg(title) : title;
}

void HistogramPlot::showAllBins() {
  if (histogram().edges.empty()) return;
  showRange(xAxis, {histogram().edges.front(), histogram().edges.back()});
}

void HistogramPlot::setLogarithmic(bool logarithmic) {
  yAxis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  fitHeights();
}

void HistogramPlot::fitHeights() {
  const bool logarithmic = yAxis->scaleType() == QCPAxis::stLogarithmic;
  const bool counts = chart_.normalize == Normalize::none && chart_.sums.empty();
  const int ticks = yAxis->ticker()->tickCount();
  yAxis->setTicker(counts ? countTicker(logarithmic) : tickerFor({.logarithmic = logarithmic}, *yAxis));
  yAxis->ticker()->setTickCount(ticks);

  double least = counts ? 1 : infinity;
  double most = 0;
  for (const std::vector<double>& tops : tops_) {
    for (const double top : tops) {
      if (top > 0) least = std::min(least, top);
      most = std::max(most, top);
    }
  }
  if (most == 0) least = most = 1;
  const double headroom = chart_.marks.empty() ? 1.08 : 1.25;  // The marks have their labels above the bars.
  yAxis->setRange(logarithmic ? QCPRange(least / 2, 2 * most * std::pow(most / least, 0.1))
                              : QCPRange(0, headroom * most));
  update();
}

QBrush HistogramPlot::barBrush(double /*position*/) const {
  return chart_.parts.empty() ? theme().accent : theme().unselected;
}

// Bins narrower than a pixel are drawn as one bar, as tall as the tallest, so that no spike is lost.
std::vector<QRectF> HistogramPlot::barsOf(const std::vector<double>& heights) const {
  const double pixel = 1 / pixelRatioOf(*this);
  const QRectF area = axisRect()->rect();
  const auto edgeAt = [&](std::size_t edge) {
    return std::clamp(std::round(xAxis->coordToPixel(histogram().edges[edge]) / pixel) * pixel,
                      area.left() - 2, area.right() + 2);
  };
  std::vector<QRectF> bars;
  double tallest = 0;
  double left = heights.empty() ? 0 : edgeAt(0);
  for (std::size_t bin = 0; bin < heights.size(); ++bin) {
    const double right = edgeAt(bin + 1);
    if (right > area.left()) tallest = std::max(tallest, heights[bin]);
    if (right == left) continue;
    const double top =
        tallest > 0 ? std::min(yAxis->coordToPixel(tallest), area.bottom() - 2) : area.bottom();
    bars.emplace_back(left, top, right - left, area.bottom() - top);
    tallest = 0;
    left = right;
  }
  return bars;
}

void HistogramPlot::paintBars(QPainter& painter) const {
  if (tops_.empty()) return;
  const auto narrowed = [this](const QRectF& bar) {
    if (chart_.axis.isCategorical()) return bar.adjusted(bar.width() / 12, 0, -bar.width() / 12, 0);
    return bar.adjusted(0, 0, bar.width() >= 6 ? -1 : 0, 0);
  };
  for (const QRectF& bar : barsOf(tops_.front()))
    painter.fillRect(narrowed(bar), barBrush(xAxis->pixelToCoord(bar.center().x())));

  for (std::size_t part = chart_.parts.size(); part > 0; --part) {
    QColor color = chart_.parts[part - 1].color.isValid() ? chart_.parts[part - 1].color : theme().accent;
    QPolygonF outline;
    for (const QRectF& bar : barsOf(tops_[part])) {
      if (chart_.normalize == Normalize::none) painter.fillRect(narrowed(bar), color);
      if (outline.isEmpty()) outline << bar.bottomLeft();
      outline << bar.topLeft() << bar.topRight();
    }
    if (chart_.normalize == Normalize::none || outline.isEmpty()) continue;
    painter.setPen(QPen(color, 1.5));
    if (chart_.cumulative) {  // Every curve rises to the top, so fills would blend into one block.
      painter.drawPolyline(outline);
      continue;
    }
    outline << QPointF(outline.back().x(), outline.front().y());
    color.setAlphaF(0.2F);
    painter.setBrush(color);
    painter.drawPolygon(outline);
  }
}

// A label that would cover the one before it drops a line.
void HistogramPlot::paintMarks(QPainter& painter) const {
  const QRectF area = axisRect()->rect();
  const QFontMetricsF metrics(xAxis->tickLabelFont());
  painter.setFont(xAxis->tickLabelFont());
  painter.setPen(QPen(theme().text, 1, Qt::DashLine));
  std::vector<std::pair<QRectF, QString>> labels;
  for (const HistogramChart::Mark& mark : chart_.marks) {
    const double x = xAxis->coordToPixel(mark.value);
    if (x < area.left() - 1 || x > area.right() + 1) continue;
    QRectF place(0, area.top(), metrics.horizontalAdvance(mark.label) + 6, metrics.height());
    place.moveLeft(std::max(area.left(), std::min(x - place.width() / 2, area.right() - place.width())));
    for (const auto& earlier : labels) {
      if (place.intersects(earlier.first)) place.moveTop(earlier.first.bottom() + 1);
    }
    painter.drawLine(QLineF(x, place.bottom(), x, area.bottom()));
    labels.emplace_back(place, mark.label);
  }
  painter.setPen(theme().text);
  for (const auto& [place, label] : labels) painter.drawText(place, Qt::AlignCenter, label);
}

std::optional<std::size_t> HistogramPlot::binAt(QPointF pixel) const {
  const std::vector<double>& edges = histogram().edges;
  const auto after = std::ranges::upper_bound(edges, xAxis->pixelToCoord(pixel.x()));
  if (after == edges.begin() || after == edges.end()) return std::nullopt;
  return after - edges.begin() - 1;
}

QString HistogramPlot::describe(QPointF pixel) const {
  const std::optional<std::size_t> bin = binAt(pixel);
  if (!bin) return {};
  const Axis& axis = chart_.axis;
  const Interval span{histogram().edges[*bin], histogram().edges[*bin + 1]};
  const bool isOneValue =
      axis.isCategorical() || (axis.isWhole && span.width() == 1 && span.low != std::floor(span.low) &&
                               axis.kind == ColumnKind::number);
  QStringList lines{isOneValue ? axis.describe(std::ceil(span.low))
                               : tr("%1 to %2").arg(axis.describe(span.low), axis.describe(span.high))};
  const auto amountOf = [&](const std::vector<Index>& counts, const std::vector<double>& sums) {
    return sums.empty() ? formatCount(counts[*bin]) : formatNumber(sums[*bin]);
  };
  const auto addLine = [&](const QString& name, const std::string& value) {
    lines << name + ": " + toQt(value);
  };
  addLine(chart_.cumulative ? tr("%1 so far").arg(chart_.unit) : chart_.unit,
          amountOf(histogram().counts, chart_.sums));
  if (chart_.normalize != Normalize::none) addLine(heightTitle(), formatNumber(tops_.front()[*bin], 4));
  constexpr qsizetype mostLines = 24;
  for (const HistogramChart::Part& part : chart_.parts) {
    if (part.counts[*bin] > 0 && lines.size() < mostLines)
      addLine(part.name, amountOf(part.counts, part.sums));
  }
  return lines.join('\n');
}

QCheckBox* makeLogSwitch(std::initializer_list<HistogramPlot*> plots) {
  auto* box = new QCheckBox(QObject::tr("Log"));
  box->setToolTip(QObject::tr("Show the heights on a logarithmic scale"));
  for (const HistogramPlot* plot : plots)
    QObject::connect(box, &QCheckBox::toggled, plot, &HistogramPlot::setLogarithmic);
  return box;
}

}  // namespace warplens::widgets
