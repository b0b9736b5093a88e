#include "widgets/plots/plot.hpp"

#include <QToolTip>

#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

class PainterLayerable : public QCPLayerable {
 public:
  PainterLayerable(QCustomPlot* plot, const QString& layer, std::function<void(QPainter&)> paint)
      : QCPLayerable(plot, layer), paint_(std::move(paint)) {}

 protected:
  [[nodiscard]] QRect clipRect() const override { return parentPlot()->axisRect()->rect(); }
  void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
  void draw(QCPPainter* painter) override { paint_(*painter); }

 private:
  std::function<void(QPainter&)> paint_;
};

}  // namespace

Plot::Plot(Qt::Orientations free, QWidget* parent) : QCustomPlot(parent), free_(free) {
  setMinimumSize(160, 100);
  setFocusPolicy(Qt::StrongFocus);
  setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
  setPlottingHint(QCP::phCacheLabels, false);  // Cached labels have coloured fringes, and blur when scaled.
  axisRect()->setRangeDrag(free);
  axisRect()->setRangeZoom(free);
  axisRect()->setMinimumMargins({8, 8, 22, 8});
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setSubTicks(false);
    axis->setTickLength(0, 4);
    axis->setLabelPadding(4);
    axis->setTickLabelPadding(3);
    axis->setTickLabels(false);  // Until there is something to measure.
    axis->grid()->setZeroLinePen(Qt::NoPen);
  }
  addPainter("legend", [this](QPainter& painter) { paintRefusal(painter); });
  applyTheme();
  connect(&Themes::instance(), &Themes::changed, this, &Plot::applyTheme);
}

QPointF Plot::toPixel(QPointF position) const {
  return {xAxis->coordToPixel(position.x()), yAxis->coordToPixel(position.y())};
}

QPointF Plot::toPosition(QPointF pixel) const {
  return {xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y())};
}

void Plot::applyTheme() {
  setBackground(theme().surface);
  QFont small = font();
  small.setPointSizeF(small.pointSizeF() * 0.92);
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setBasePen(theme().border);
    axis->setTickPen(theme().border);
    axis->setTickLabelColor(theme().muted);
    axis->setTickLabelFont(small);
    axis->setLabelColor(theme().text);
    axis->setLabelFont(font());
    axis->grid()->setPen(theme().grid);
  }
  requestReplot();
}

void Plot::describeAxis(QCPAxis* target, const Axis& axis) {
  titles_[target] = toQt(axis.title).simplified();
  target->setScaleType(axis.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  target->setTicker(tickerFor(axis, *target));
  xAxis->setTickLabels(true);
  yAxis->setTickLabels(true);
  fitLabels();
}

void Plot::showRange(QCPAxis* target, Interval range) {
  target->setRange(range.low, range.high);
  undrawable_.erase(target);
  if (rangeOf(target) != range) undrawable_.insert(target);
  target->setTickLabels(!undrawable_.contains(target));
  requestReplot();
}

void Plot::paintRefusal(QPainter& painter) const {
  if (undrawable_.empty()) return;
  painter.fillRect(axisRect()->rect(), theme().surface);
  painter.setPen(theme().error);
  painter.setFont(font());
  painter.drawText(axisRect()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                   tr("These values are too large or too small to draw."));
}

void Plot::fitLabels() {
  for (const auto& [axis, title] : titles_) {
    axis->setLabel(fontMetrics().elidedText(title, Qt::ElideMiddle,
                                            (axis == xAxis ? width() : height()) - pixelsAroundAxes));
  }
  // Asking for three always gives the two that a scale needs.
  xAxis->ticker()->setTickCount(std::max(3, width() / 105));
  yAxis->ticker()->setTickCount(std::max(3, height() / 65));
}

void Plot::addPainter(const QString& layer, std::function<void(QPainter&)> paint) {
  new PainterLayerable(this, layer, std::move(paint));  // The plot owns it.
}

void Plot::navigate(const std::function<void()>& change) {
  const QCPRange xBefore = xAxis->range();
  const QCPRange yBefore = yAxis->range();
  change();
  const auto tooFarIn = [](const QCPRange& now, const QCPRange& before) {
    return now.size() < before.size() * 0.99 && now.size() < std::abs(now.center()) * 1e-12;
  };
  if (tooFarIn(xAxis->range(), xBefore) || tooFarIn(yAxis->range(), yBefore)) {
    xAxis->setRange(xBefore);
    yAxis->setRange(yBefore);
  }
  if (xAxis->range() == xBefore && yAxis->range() == yBefore) return;
  requestReplot();
  emit navigated();
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
  navigate([&] { QCustomPlot::mouseMoveEvent(event); });

  const bool hovering = event->buttons() == Qt::NoButton && axisRect()->rect().contains(event->pos());
  QToolTip::showText(event->globalPosition().toPoint(),
                     hovering ? plainToolTip(describe(event->position())) : "", this);
}

void Plot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  emit resetRequested();
}

void Plot::wheelEvent(QWheelEvent* event) {
  navigate([&] { QCustomPlot::wheelEvent(event); });
}

void Plot::keyPressEvent(QKeyEvent* event) {
  const auto pan = [this](QCPAxis* axis, double share) {
    const QCPRange range = axis->range();
    const bool logarithmic = axis->scaleType() == QCPAxis::stLogarithmic;
    navigate([&] {
      axis->moveRange(logarithmic ? std::pow(range.upper / range.lower, share) : share * range.size());
    });
  };
  const auto zoom = [this](double factor) {
    navigate([&] {
      xAxis->scaleRange(factor);
      if (pansVertically()) yAxis->scaleRange(factor);
    });
  };
  const double verticalStep = pansVertically() ? 0.1 : 0;
  switch (event->key()) {
    case Qt::Key_Left: pan(xAxis, -0.1); break;
    case Qt::Key_Right: pan(xAxis, 0.1); break;
    case Qt::Key_Down: pan(yAxis, -verticalStep); break;
    case Qt::Key_Up: pan(yAxis, verticalStep); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoom(0.8); break;
    case Qt::Key_Minus: zoom(1.25); break;
    case Qt::Key_Home: emit resetRequested(); break;
    default: QCustomPlot::keyPressEvent(event);
  }
}

void Plot::resizeEvent(QResizeEvent* event) {
  fitLabels();
  QCustomPlot::resizeEvent(event);
}

}  // namespace warplens::widgets
