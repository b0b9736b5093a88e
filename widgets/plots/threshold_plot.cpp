#include "widgets/plots/threshold_plot.hpp"

#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

namespace {

QBrush stripesOf(const QColor& first, const QColor& second) {
  QLinearGradient stripes(0, 0, 5, 5);
  stripes.setSpread(QGradient::RepeatSpread);
  stripes.setStops({{0, second}, {0.1, first}, {0.5, first}, {0.6, second}});
  return stripes;
}

}  // namespace

ThresholdPlot::ThresholdPlot(QWidget* parent)
    : HistogramPlot(parent), weakBrush_(stripesOf(weakKeptColor, undecidedColor)) {
  addPainter("axes", [this](QPainter& painter) { paintHandles(painter); });
}

void ThresholdPlot::setThresholds(Interval thresholds, bool dark) {
  if (thresholds_ == thresholds && dark_ == dark) return;
  thresholds_ = thresholds;
  dark_ = dark;
  update();
}

void ThresholdPlot::setLimit(double limit) {
  if (std::exchange(limit_, limit) != limit) update();
}

void ThresholdPlot::setClusterBounds(std::optional<std::vector<double>> bounds) {
  if (std::exchange(clusterBounds_, std::move(bounds)) != clusterBounds_) update();
}

QBrush ThresholdPlot::barBrush(double position) const {
  if (clusterBounds_) {
    return clusterColor(
        static_cast<int>(std::ranges::lower_bound(*clusterBounds_, position) - clusterBounds_->begin()));
  }
  if (!thresholds_) return HistogramPlot::barBrush(position);
  if (position > limit_) return QColor(noGroupColor);
  if (position >= thresholds_->low && position <= thresholds_->high) return weakBrush_;
  return QColor((position < thresholds_->low) == dark_ ? foregroundColor : noGroupColor);
}

QString ThresholdPlot::labelOf(Handle handle) const {
  return (handle == &Interval::low ? tr("Low %1") : tr("High %1")).arg(toQt(formatNumber(valueOf(handle))));
}

// The flags point apart. At the edge of the plot one turns inward, and drops a line to clear the other.
QRectF ThresholdPlot::flagOf(Handle handle) const {
  const QRectF area = axisRect()->rect();
  const double x = std::clamp(xAxis->coordToPixel(valueOf(handle)), area.left(), area.right());
  QRectF flag(x, area.top(), fontMetrics().horizontalAdvance(labelOf(handle)) + 14,
              fontMetrics().height() + 4);
  if (handle == &Interval::low) flag.moveRight(x);
  if (flag.left() < area.left()) flag.translate(flag.width(), flag.height() + 2);
  if (flag.right() > area.right()) flag.translate(-flag.width(), flag.height() + 2);
  return flag;
}

ThresholdPlot::Handle ThresholdPlot::handleAt(QPointF pixel) const {
  if (!thresholds_ || clusterBounds_) return nullptr;
  for (const Handle handle : {&Interval::low, &Interval::high}) {
    if (flagOf(handle).contains(pixel)) return handle;
  }
  constexpr double reach = 8;
  const double middle = xAxis->coordToPixel((thresholds_->low + thresholds_->high) / 2);
  const Handle nearer = pixel.x() < middle ? &Interval::low : &Interval::high;
  return std::abs(pixel.x() - xAxis->coordToPixel(valueOf(nearer))) <= reach ? nearer : nullptr;
}

void ThresholdPlot::paintHandles(QPainter& painter) const {
  if (!thresholds_ || clusterBounds_ || histogram().counts.empty()) return;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(font());
  const QRectF area = axisRect()->rect();
  for (const Handle handle : {&Interval::low, &Interval::high}) {
    const QRectF flag = flagOf(handle);
    const double x =
        std::round(std::clamp(xAxis->coordToPixel(valueOf(handle)), area.left() - 4, area.right() + 4));
    painter.fillRect(QRectF(x - 1, flag.top(), 2, area.height()), theme().text);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().text);
    painter.drawRoundedRect(flag.adjusted(-1, 0, 1, 0), 4, 4);
    painter.setPen(theme().surface);
    painter.drawText(flag, Qt::AlignCenter, labelOf(handle));
  }
}

void ThresholdPlot::mousePressEvent(QMouseEvent* event) {
  dragged_ = event->button() == Qt::LeftButton ? handleAt(event->position()) : nullptr;
  if (dragged_ == nullptr) {
    HistogramPlot::mousePressEvent(event);
    return;
  }
  const QRectF area = axisRect()->rect();
  grabOffset_ =
      event->position().x() - std::clamp(xAxis->coordToPixel(valueOf(dragged_)), area.left(), area.right());
}

void ThresholdPlot::mouseMoveEvent(QMouseEvent* event) {
  if (dragged_ == nullptr || !thresholds_) {
    setCursor(handleAt(event->position()) != nullptr ? Qt::SizeHorCursor : Qt::ArrowCursor);
    HistogramPlot::mouseMoveEvent(event);
    return;
  }
  const Interval visible = rangeOf(xAxis);
  const double exact =
      std::clamp(xAxis->pixelToCoord(event->position().x() - grabOffset_), visible.low, visible.high);
  const double value = roundToPrecision(exact, visible.width() / axisRect()->width());
  const Interval moved = dragged_ == &Interval::low ? Interval{value, std::max(value, thresholds_->high)}
                                                    : Interval{std::min(value, thresholds_->low), value};
  if (moved == *thresholds_) return;
  setThresholds(moved, dark_);
  emit thresholdsDragged(moved);
}

void ThresholdPlot::mouseReleaseEvent(QMouseEvent* event) {
  if (std::exchange(dragged_, nullptr) == nullptr) HistogramPlot::mouseReleaseEvent(event);
}

}  // namespace warplens::widgets
