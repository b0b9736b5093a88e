#include "widgets/plots/scatter_plot.hpp"

#include <QToolTip>

#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/figure_stage.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

void paintDisc(QPainter& painter, QColor color, const QRectF& square) {
  color.setAlphaF(0.75F);
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawEllipse(square);
}

/// Stamping this is several times faster than drawing each disc.
QPixmap makeDisc(const QColor& color, int diameter, double pixelRatio) {
  QPixmap disc(QSize(diameter, diameter) * pixelRatio);
  disc.setDevicePixelRatio(pixelRatio);
  disc.fill(Qt::transparent);
  QPainter painter(&disc);
  painter.setRenderHint(QPainter::Antialiasing);
  paintDisc(painter, color, QRect(0, 0, diameter, diameter));
  return disc;
}

}  // namespace

ScatterPlot::ScatterPlot(QWidget* parent) : Plot(Qt::Horizontal | Qt::Vertical, parent) {
  setAccessibleName(tr("Scatter plot"));
  setMinimumHeight(130);  // Two of them, with their legends, fit a small screen.
  // With room for the usual tick labels, a zoom keeps the area's width, and need not count every row twice.
  QMargins margins = axisRect()->minimumMargins();
  margins.setLeft(2 * fontMetrics().height() + fontMetrics().horizontalAdvance("00.00"));
  axisRect()->setMinimumMargins(margins);
  addPainter("main", [this](QPainter& painter) {
    if (!picture_.backdrop.isNull()) painter.drawImage(densityArea(), picture_.backdrop);
    if (!picture_.density.image.isNull()) painter.drawImage(densityArea(), picture_.density.image);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLines(painter);
    paintMarkers(painter);
    paintTrend(painter);
    paintCenters(painter);
    painter.setPen(QPen(theme().text, 1.5));
    painter.setBrush(Qt::NoBrush);
    if (ringed_) painter.drawEllipse(toPixel(*ringed_), 6, 6);
  });
  connect(this, &QCustomPlot::afterLayout, this, [this] {
    // Wider tick labels narrow it too.
    if (std::exchange(areaSize_, axisRect()->size()) != axisRect()->size()) emit areaResized();
  });
  resting_.setSingleShot(true);
  resting_.setInterval(60);
  connect(&resting_, &QTimer::timeout, this, [this] {
    if (pointer_) emit hovered(*pointer_);
  });
}

void ScatterPlot::setPicture(ScatterPicture picture) {
  if (picture.x != picture_.x || picture.x.kind == ColumnKind::text) describeAxis(xAxis, picture.x);
  if (picture.y != picture_.y || picture.y.kind == ColumnKind::text) describeAxis(yAxis, picture.y);
  picture_ = std::move(picture);
  ringed_.reset();
  update();
}

void ScatterPlot::setRanges(Interval x, Interval y) {
  showRange(xAxis, x);
  showRange(yAxis, y);
}

void ScatterPlot::showLines(bool shown) {
  lines_ = shown;
  update();
}

QRectF ScatterPlot::densityArea() const {
  const Viewport& viewport = picture_.density.grid.viewport;
  return {toPixel({viewport.x.low, viewport.y.high}), toPixel({viewport.x.high, viewport.y.low})};
}

QColor ScatterPlot::colorOf(const Marker& marker) const {
  const Coloring& coloring = picture_.coloring;
  if (!marker.selected) return theme().unselected;
  if (coloring.shades) return coloring.ofShade(marker.shade);
  if (!coloring.groups) return theme().accent;
  return marker.group < *coloring.groups ? clusterColor(marker.group) : noGroupColor;
}

void ScatterPlot::paintLines(QPainter& painter) const {
  if (!lines_) return;
  for (const Marker& marker : picture_.markers) {
    if (!marker.selected || marker.group >= std::ssize(picture_.centers)) continue;
    QColor color = colorOf(marker);
    color.setAlphaF(0.22F);
    painter.setPen(QPen(color, 1));
    painter.drawLine(toPixel({marker.x, marker.y}), toPixel(picture_.centers[marker.group]));
  }
}

void ScatterPlot::paintMarkers(QPainter& painter) const {
  const int diameter = picture_.markers.size() > 1500 ? 4 : 8;
  const QRectF area = axisRect()->rect().adjusted(-diameter, -diameter, diameter, diameter);
  const bool stamps = !isStaged(*this);  // A figure's markers are shapes.
  std::map<QRgb, QPixmap> discs;
  for (const bool selected : {false, true}) {
    for (const Marker& marker : picture_.markers) {
      const QPointF pixel = toPixel({marker.x, marker.y});
      if (marker.selected != selected || !area.contains(pixel)) continue;
      const QColor color = colorOf(marker);
      const QPointF corner = pixel - QPointF(diameter, diameter) / 2;
      if (!stamps) {
        paintDisc(painter, color, {corner, QSizeF(diameter, diameter)});
        continue;
      }
      QPixmap& disc = discs[color.rgb()];
      if (disc.isNull()) disc = makeDisc(color, diameter, devicePixelRatioF());
      painter.drawPixmap(corner, disc);
    }
  }
}

// It is drawn in pieces, since the ends of a steep line lie too far outside for Qt.
void ScatterPlot::paintTrend(QPainter& painter) const {
  if (!picture_.trend) return;
  const QRectF area = axisRect()->rect();
  QPolygonF line;
  for (int step = 0; step <= 100; ++step) {
    const double pixel = area.left() + area.width() * step / 100;
    const double x = xAxis->pixelToCoord(pixel);
    const double fitted =
        picture_.trend->intercept + picture_.trend->slope * (picture_.x.logarithmic ? std::log10(x) : x);
    const double y = picture_.y.logarithmic ? std::pow(10.0, fitted) : fitted;
    if (std::isfinite(y) && (y > 0 || !picture_.y.logarithmic))
      line << QPointF(pixel, std::clamp(yAxis->coordToPixel(y), -1e5, 1e5));
  }
  painter.setPen(QPen(QColor(foregroundColor), 2));
  painter.drawPolyline(line);
}

void ScatterPlot::paintCenters(QPainter& painter) const {
  constexpr std::size_t numberedUpTo = 50;
  const bool numbered = picture_.centers.size() <= numberedUpTo;
  const double radius = numbered ? 0.7 * fontMetrics().height() : 3;
  QFont bold = font();
  bold.setBold(true);
  painter.setFont(bold);
  painter.setBrush(theme().surface);
  for (int cluster = 0; cluster < std::ssize(picture_.centers); ++cluster) {
    const QPointF pixel = toPixel(picture_.centers[cluster]);
    const QRectF circle(pixel - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    if (std::isnan(pixel.manhattanLength()) || !circle.intersects(axisRect()->rect())) continue;
    painter.setPen(QPen(clusterColor(cluster).darker(125), 2));
    painter.drawEllipse(circle);
    painter.setPen(theme().text);
    if (numbered) painter.drawText(circle, Qt::AlignCenter, QString::number(cluster));
  }
}

std::optional<std::size_t> ScatterPlot::cellAt(QPointF pixel) const {
  if (picture_.density.image.isNull()) return std::nullopt;
  const Viewport& viewport = picture_.density.grid.viewport;
  const QRectF area = densityArea();
  const double column = (pixel.x() - area.left()) / area.width() * viewport.width;
  const double line = (area.bottom() - pixel.y()) / area.height() * viewport.height;
  const bool inside = column >= 0 && column < viewport.width && line >= 0 && line < viewport.height;
  if (!inside) return std::nullopt;
  return static_cast<std::size_t>(line) * viewport.width + static_cast<std::size_t>(column);
}

std::optional<int> ScatterPlot::groupAt(QPointF pixel) const {
  if (!picture_.coloring.groups) return std::nullopt;
  const auto distanceTo = [&](QPointF position) { return QLineF(toPixel(position), pixel).length(); };
  std::optional<int> nearest;
  double least = reach;
  const auto consider = [&](int group, QPointF position) {
    if (const double distance = distanceTo(position); distance <= least) {
      least = distance;
      nearest = group;
    }
  };
  for (int cluster = 0; cluster < std::ssize(picture_.centers); ++cluster)
    consider(cluster, picture_.centers[cluster]);
  if (nearest) return nearest;
  for (const Marker& marker : picture_.markers) consider(marker.group, {marker.x, marker.y});

  const model::Density& grid = picture_.density.grid;
  const std::optional<std::size_t> cell = cellAt(pixel);
  if (!cell) return nearest;
  least = infinity;
  if (grid.levels[*cell] == 0) {
    // The cell may have rows that are not selected.
    const auto [line, column] = std::div(static_cast<int>(*cell), grid.viewport.width);
    if (picture_.backdrop.isNull() ||
        qAlpha(picture_.backdrop.pixel(column, grid.viewport.height - 1 - line)) == 0)
      return std::nullopt;
    for (int cluster = 0; cluster < std::ssize(picture_.centers); ++cluster)
      consider(cluster, picture_.centers[cluster]);
    return nearest;
  }
  const int layer = grid.layers[*cell];
  if (layer == picture_.coloring.layers()) return picture_.coloring.groups;
  for (int cluster = layer; cluster < std::ssize(picture_.centers); cluster += clusterColorCount)
    consider(cluster, picture_.centers[cluster]);
  return nearest.value_or(layer);
}

void ScatterPlot::hoverAt(std::optional<QPointF> pixel) {
  pointer_ = pixel;
  resting_.start();
  if (std::exchange(ringed_, std::nullopt)) update();
}

void ScatterPlot::mouseMoveEvent(QMouseEvent* event) {
  Plot::mouseMoveEvent(event);
  const bool hovering = event->buttons() == Qt::NoButton && axisRect()->rect().contains(event->pos());
  hoverAt(hovering ? std::optional(event->position()) : std::nullopt);
}

QSize ScatterPlot::cellsInArea() const {
  // Finer than two to a pixel, a lone row would be lost in print.
  const double ratio = pixelRatioOf(*this);
  return (axisRect()->size() * (isStaged(*this) ? ratio / std::ceil(ratio / 2) : ratio)).expandedTo({1, 1});
}

bool ScatterPlot::event(QEvent* event) {
  if (event->type() == QEvent::DevicePixelRatioChange) emit areaResized();
  return Plot::event(event);
}

void ScatterPlot::leaveEvent(QEvent* /*event*/) {
  hoverAt(std::nullopt);
}

void ScatterPlot::showRow(QPointF pixel, QPointF position, const QString& text) {
  if (pixel != pointer_) return;
  ringed_ = position;
  update();
  QToolTip::showText(mapToGlobal(pixel).toPoint(), plainToolTip(text), this);
}

}  // namespace warplens::widgets
