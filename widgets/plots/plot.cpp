#include "widgets/plots/plot.hpp"

#include <QStyle>
#include <QToolTip>

#include "widgets/chrome/figure_stage.hpp"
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

/// A title that is too long for one line is broken at the space nearest its middle, and cut short if that is
/// not enough.
QString fitted(const QString& title, const QFontMetrics& metrics, int room) {
  const auto cut = [&](const QString& line) { return metrics.elidedText(line, Qt::ElideMiddle, room); };
  if (metrics.horizontalAdvance(title) <= room || !title.contains(' ')) return cut(title);
  const qsizetype before = title.lastIndexOf(' ', title.size() / 2);
  const qsizetype after = title.indexOf(' ', title.size() / 2);
  const qsizetype blank = after < 0 || before >= title.size() - 1 - after ? before : after;
  return cut(title.first(blank)) + '\n' + cut(title.sliced(blank + 1));
}

QString labelOf(const Plot::EdgeNote& note) {
  static const std::map<Qt::Edge, QString> forms{
      {Qt::LeftEdge, "← %1"}, {Qt::RightEdge, "%1 →"}, {Qt::TopEdge, "%1 ↑"}, {Qt::BottomEdge, "↓ %1"}};
  return forms.at(note.edge).arg(note.text);
}

}  // namespace

Plot::Plot(Qt::Orientations free, QWidget* parent) : QCustomPlot(parent), free_(free) {
  QCoreApplication::removePostedEvents(this, QEvent::MetaCall);  // QCustomPlot has queued a `replot`.
  setMinimumSize(160, 100);
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  axisRect()->setMinimumMargins({8, 8, 22, 8});
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setSubTicks(false);
    axis->setTickLength(0, 4);
    axis->setLabelPadding(4);
    axis->setTickLabelPadding(3);
    axis->setTickLabels(false);  // Until there is something to measure.
    axis->grid()->setZeroLinePen(Qt::NoPen);
  }
  addPainter("legend", [this](QPainter& painter) {
    paintEdgeNotes(painter);
    paintRefusal(painter);
  });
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
  update();
}

void Plot::describeAxis(QCPAxis* target, const Axis& axis) {
  titles_[target] = axis.label();
  target->setScaleType(axis.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  target->setTicker(tickerFor(axis, *target));
  xAxis->setTickLabels(true);
  yAxis->setTickLabels(true);
  fitLabels();
}

void Plot::setAxisTitle(QCPAxis* target, const QString& title) {
  if (std::exchange(titles_[target], title) != title) fitLabels();
}

void Plot::overrideTitle(QCPAxis* target, const QString& title) {
  titles_.try_emplace(target, target->label());
  overridingTitles_[target] = title;
  fitLabels();
}

void Plot::setEdgeNotes(std::vector<EdgeNote> notes) {
  edgeNotes_ = std::move(notes);
  update();
}

QRect Plot::areaOf(const EdgeNote& note) const {
  // The notes keep to the upper corners, where a plot usually has least to show. Each goes below any that is
  // in its way.
  const QRect room = axisRect()->rect().adjusted(2, 2, -2, -2);
  std::vector<QRect> areas;
  for (const EdgeNote& one : edgeNotes_) {
    const bool isFarEnd = one.edge == Qt::RightEdge || one.edge == Qt::TopEdge;
    const QSize size = QFontMetrics(xAxis->tickLabelFont()).size(0, labelOf(one)) + QSize(12, 4);
    QRect area = QStyle::alignedRect(Qt::LeftToRight,
                                     Qt::AlignTop | (isFarEnd ? Qt::AlignRight : Qt::AlignLeft), size, room);
    while (std::ranges::any_of(areas, [&](const QRect& taken) { return taken.intersects(area); }))
      area.translate(0, size.height() + 3);
    areas.push_back(area);
    if (one.edge == note.edge) break;
  }
  return areas.back();
}

std::string Plot::keyOfEdgeNoteAt(QPointF pixel) const {
  const auto found = std::ranges::find_if(
      edgeNotes_, [&](const EdgeNote& note) { return areaOf(note).contains(pixel.toPoint()); });
  return found != edgeNotes_.end() ? found->key : "";
}

void Plot::paintEdgeNotes(QPainter& painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(xAxis->tickLabelFont());
  for (const EdgeNote& note : edgeNotes_) {
    painter.setPen(theme().border);
    painter.setBrush(theme().surface);
    painter.drawRoundedRect(areaOf(note), 4, 4);
    painter.setPen(isStaged(*this) ? theme().muted : theme().link);
    painter.drawText(areaOf(note), Qt::AlignCenter, labelOf(note));
  }
}

void Plot::showRange(QCPAxis* target, Interval range) {
  target->setRange(range.low, range.high);
  undrawable_.erase(target);
  if (rangeOf(target) != range) undrawable_.insert(target);
  target->setTickLabels(!undrawable_.contains(target));
  update();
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
  for (const auto& [axis, own] : titles_) {
    const QString& title = overridingTitles_[axis].isEmpty() ? own : overridingTitles_[axis];
    // Only the axis below the plot takes any of its height.
    const int room = axis == xAxis ? width() - pixelsAroundAxes : height() - pixelsAroundAxes / 2;
    axis->setLabel(fitted(title, fontMetrics(), room));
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
  update();
  emit navigated();
}

QList<QCPAxis*> Plot::freeAxes() const {
  QList<QCPAxis*> axes{xAxis, yAxis};
  axes.removeIf([this](const QCPAxis* axis) { return !free_.testFlag(axis->orientation()); });
  return axes;
}

void Plot::zoomAbout(QPointF pixel, double factor) {
  const QPointF fixed = toPosition(pixel);
  navigate([&] {
    for (QCPAxis* axis : freeAxes()) axis->scaleRange(factor, axis == xAxis ? fixed.x() : fixed.y());
  });
}

void Plot::pan(QPointF pixels) {
  navigate([&] {
    for (QCPAxis* axis : freeAxes()) {
      const double shift = axis == xAxis ? pixels.x() : pixels.y();
      const auto shifted = [&](double end) { return axis->pixelToCoord(axis->coordToPixel(end) - shift); };
      if (shift != 0) axis->setRange(shifted(axis->range().lower), shifted(axis->range().upper));
    }
  });
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
  QCPPainter painter(this);
  toPainter(&painter);
}

void Plot::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) held_ = event->position();
  emit mousePress(event);
}

void Plot::mouseReleaseEvent(QMouseEvent* /*event*/) {
  held_.reset();
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
  if (held_) pan(event->position() - std::exchange(*held_, event->position()));

  const bool hovering = event->buttons() == Qt::NoButton && axisRect()->rect().contains(event->pos());
  const bool isOnNote = !keyOfEdgeNoteAt(event->position()).empty();
  const QString text = isOnNote ? tr("Click to select these rows. Right-click to exclude or show them.")
                                : describe(event->position());
  QToolTip::showText(event->globalPosition().toPoint(), hovering ? plainToolTip(text) : "", this);
}

void Plot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  emit resetRequested();
}

void Plot::wheelEvent(QWheelEvent* event) {
  const double notches = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
  zoomAbout(event->position(), std::pow(0.85, notches));
}

void Plot::keyPressEvent(QKeyEvent* event) {
  const QRectF area = axisRect()->rect();
  const QPointF middle = (toPixel({xAxis->range().lower, yAxis->range().lower}) +
                          toPixel({xAxis->range().upper, yAxis->range().upper})) /
                         2;
  switch (event->key()) {
    case Qt::Key_Left: pan({area.width() / 10, 0}); break;
    case Qt::Key_Right: pan({-area.width() / 10, 0}); break;
    case Qt::Key_Down: pan({0, -area.height() / 10}); break;
    case Qt::Key_Up: pan({0, area.height() / 10}); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomAbout(middle, 0.8); break;
    case Qt::Key_Minus: zoomAbout(middle, 1.25); break;
    case Qt::Key_Home: emit resetRequested(); break;
    default: QCustomPlot::keyPressEvent(event);
  }
}

void Plot::resizeEvent(QResizeEvent* /*event*/) {
  fitLabels();
  setViewport(rect());
  updateLayout();
}

}  // namespace warplens::widgets
