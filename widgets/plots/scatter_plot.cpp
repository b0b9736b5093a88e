#include "widgets/plots/scatter_plot.hpp"

#include "compute/core/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

/// Stamping this is several times faster than drawing each disc.
QPixmap makeDisc(QColor color, int diameter, double pixelRatio) {
  QPixmap disc(QSize(diameter, diameter) * pixelRatio);
  disc.setDevicePixelRatio(pixelRatio);
  disc.fill(Qt::transparent);
  QPainter painter(&disc);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  color.setAlphaF(0.75F);
  painter.setBrush(color);
  painter.drawEllipse(0, 0, diameter, diameter);
  return disc;
}

}  // namespace

ScatterPlot::ScatterPlot(QWidget* parent) : Plot(Qt::Horizontal | Qt::Vertical, parent) {
  setAccessibleName(tr("Scatter plot"));
  addPainter("main", [this](QPainter& painter) {
    paintDensity(painter);
    paintMarkers(painter);
    paintCenters(painter);
  });
  connect(this, &QCustomPlot::afterLayout, this, [this] {
    if (std::exchange(outerSize_, size()) != size()) emit areaResized();
  });
}

void ScatterPlot::setPicture(ScatterPicture picture) {
  if (picture.x != picture_.x) describeAxis(xAxis, picture.x);
  if (picture.y != picture_.y) describeAxis(yAxis, picture.y);
  picture_ = std::move(picture);
  requestReplot();
}

void ScatterPlot::setRanges(Interval x, Interval y) {
  showRange(xAxis, x);
  showRange(yAxis, y);
}

QPointF ScatterPlot::toPixel(QPointF position) const {
  return {xAxis->coordToPixel(position.x()), yAxis->coordToPixel(position.y())};
}

void ScatterPlot::paintDensity(QPainter& painter) const {
  if (picture_.density.image.isNull()) return;
  const Viewport& viewport = picture_.density.grid.viewport;
  painter.drawImage(
      QRectF(toPixel({viewport.x.low, viewport.y.high}), toPixel({viewport.x.high, viewport.y.low})),
      picture_.density.image);
}

void ScatterPlot::paintMarkers(QPainter& painter) const {
  if (picture_.markers.empty()) return;
  const int diameter = picture_.markers.size() > 1500 ? 4 : 8;
  std::vector<QPixmap> discs;
  for (int group = 0; group <= clusterColorCount; ++group) {
    discs.push_back(
        makeDisc(picture_.clustered ? groupColor(group) : theme().accent, diameter, devicePixelRatioF()));
  }
  const QRectF area = axisRect()->rect().adjusted(-diameter, -diameter, diameter, diameter);
  for (const Marker& marker : picture_.markers) {
    const QPointF pixel = toPixel({marker.x, marker.y});
    if (area.contains(pixel))
      painter.drawPixmap(pixel - QPointF(diameter, diameter) / 2, discs[marker.group]);
  }
}

void ScatterPlot::paintCenters(QPainter& painter) const {
  constexpr std::size_t numberedUpTo = 50;
  const bool numbered = picture_.centers.size() <= numberedUpTo;
  const double radius = numbered ? 0.7 * fontMetrics().height() : 3;
  QFont bold = font();
  bold.setBold(true);
  painter.setFont(bold);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setBrush(theme().surface);
  for (int cluster = 0; cluster < std::ssize(picture_.centers); ++cluster) {
    const QPointF pixel = toPixel(picture_.centers[cluster]);
    const QRectF circle(pixel - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    if (!circle.intersects(axisRect()->rect())) continue;
    painter.setPen(QPen(clusterColor(cluster).darker(125), 2));
    painter.drawEllipse(circle);
    painter.setPen(theme().text);
    if (numbered) painter.drawText(circle, Qt::AlignCenter, QString::number(cluster));
  }
}

QString ScatterPlot::describe(QPointF pixel) const {
  const auto lines = [this](QPointF position) {
    return QString("%1: %2\n%3: %4")
        .arg(xAxis->label(), picture_.x.describe(position.x()), yAxis->label(),
             picture_.y.describe(position.y()));
  };
  if (!picture_.markers.empty()) {
    constexpr double reach = 8;
    const auto distance = [&](const Marker& marker) {
      return QLineF(toPixel({marker.x, marker.y}), pixel).length();
    };
    const Marker nearest = std::ranges::min(picture_.markers, {}, distance);
    return distance(nearest) <= reach ? lines({nearest.x, nearest.y}) : QString();
  }

  const DensityGrid& grid = picture_.density.grid;
  const QPointF position(xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y()));
  const double column = (position.x() - grid.viewport.x.low) / grid.viewport.x.width() * grid.viewport.width;
  const double line = (position.y() - grid.viewport.y.low) / grid.viewport.y.width() * grid.viewport.height;
  const bool inside = column >= 0 && column < grid.viewport.width && line >= 0 && line < grid.viewport.height;
  if (!inside) return {};
  const Index rows = grid.counts[static_cast<Index>(line) * grid.viewport.width + static_cast<Index>(column)];
  return tr("%1\n%2 in this cell").arg(lines(position), toQt(formatCount(rows, "row")));
}

}  // namespace warplens::widgets
