#include "widgets/plots/curve_plot.hpp"

#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

CurvePlot::CurvePlot(const QString& xTitle, const QString& yTitle, std::optional<int> first, QWidget* parent)
    : Plot({}, parent), first_(first), xTitle_(xTitle) {
  setAccessibleName(yTitle);
  describeAxis(xAxis, {xTitle.toStdString()});
  yAxis->setTicker(tickerFor({}, *yAxis));
  setTitle(yTitle);
  const auto whole = QSharedPointer<QCPAxisTickerFixed>::create();
  whole->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
  whole->setTickStepStrategy(QCPAxisTicker::tssReadability);
  if (first) xAxis->setTicker(whole);
  addPainter("main", [this](QPainter& painter) { paintCurve(painter); });
}

void CurvePlot::setXTitle(const QString& title) {
  xTitle_ = title;
  setAxisTitle(xAxis, title);
}

void CurvePlot::setTitle(const QString& title) {
  yTitle_ = title.simplified();
  yAxis->setLabel(title);
}

void CurvePlot::setPoints(QPolygonF points, int last) {
  points_ = std::move(points);
  points_.removeIf([](QPointF point) { return std::isnan(point.y()); });
  const QRectF bounds = points_.boundingRect();
  const double margin = bounds.height() > 0 ? bounds.height() / 8 : std::max(1.0, std::abs(bounds.top()) / 8);
  if (first_) {
    showRange(xAxis,
              {*first_ - 0.5, std::max({bounds.right(), static_cast<double>(last), *first_ + 1.0}) + 0.5});
  } else {
    showRange(xAxis, {bounds.left(), bounds.width() > 0 ? bounds.right() : bounds.left() + 1});
  }
  showRange(yAxis, {bounds.top() - margin, bounds.bottom() + margin});
}

void CurvePlot::setMark(double x) {
  mark_ = x;
  setCursor(Qt::PointingHandCursor);
  update();
}

QPointF CurvePlot::nearestPoint(QPointF pixel) const {
  return std::ranges::min(points_, {},
                          [&](QPointF point) { return std::abs(toPixel(point).x() - pixel.x()); });
}

void CurvePlot::paintCurve(QPainter& painter) const {
  const QRectF area = axisRect()->rect();
  if (mark_) {
    const double half = first_ ? 0.5 : 0;
    const double left = xAxis->coordToPixel(*mark_ - half);
    const double width = xAxis->coordToPixel(*mark_ + half) - left;
    painter.fillRect(QRectF(left, area.top(), std::max(width, 1.0), area.height()),
                     width > 4 ? theme().tint : theme().muted);
  }
  QPolygonF pixels;
  for (const QPointF point : points_) pixels << toPixel(point);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme().accent, 1.6));
  painter.setBrush(theme().accent);
  if (static_cast<double>(pixels.size()) > area.width() / 8) {
    // Qt fills the outline of a wide polyline as one shape, which for a jagged curve is many times slower.
    QList<QLineF> segments;
    for (qsizetype i = 1; i < pixels.size(); ++i) segments.emplace_back(pixels[i - 1], pixels[i]);
    painter.drawLines(segments);
    return;
  }
  painter.drawPolyline(pixels);
  for (const QPointF pixel : pixels) painter.drawEllipse(pixel, 2.2, 2.2);
}

QString CurvePlot::describe(QPointF pixel) const {
  if (points_.isEmpty()) return {};
  const QPointF point = nearestPoint(pixel);
  return QString("%1: %2\n%3: %4")
      .arg(xTitle_, toQt(formatNumber(point.x())), yTitle_, toQt(formatNumber(point.y())));
}

void CurvePlot::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || !mark_ || !axisRect()->rect().contains(event->pos())) return;
  if (first_) {
    emit picked(std::max(*first_, qRound(toPosition(event->position()).x())));
  } else if (!points_.isEmpty()) {
    emit pickedValue(nearestPoint(event->position()).x());
  }
}

void CurvePlot::keyPressEvent(QKeyEvent* event) {
  const int step = event->key() == Qt::Key_Left ? -1 : 1;
  if (!mark_ || (step > 0 && event->key() != Qt::Key_Right)) {
    event->ignore();
  } else if (first_) {
    emit picked(std::max(*first_, qRound(*mark_) + step));
  } else if (!points_.isEmpty()) {
    const qsizetype place = points_.indexOf(nearestPoint(toPixel({*mark_, 0})));
    emit pickedValue(points_[std::clamp<qsizetype>(place + step, 0, points_.size() - 1)].x());
  }
}

}  // namespace warplens::widgets
