#include "widgets/chrome/legend.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

constexpr int margin = 8;
constexpr int gap = 5;
constexpr int swatchSize = 10;

int keyWidth(const Legend::Entry& entry) {
  constexpr int rampWidth = 60;
  if (entry.colors.empty()) return 0;
  return entry.colors.size() == 1 ? swatchSize : rampWidth;
}

int leadWidth(const QFontMetrics& metrics, const Legend::Entry& entry) {
  return entry.lowText.isEmpty() ? 0 : metrics.horizontalAdvance(entry.lowText) + gap;
}

QBrush brushOf(const std::vector<QColor>& colors, const QRect& area) {
  if (colors.size() == 1) return colors.front();
  QLinearGradient ramp(area.topLeft(), area.topRight());
  for (std::size_t i = 0; i < colors.size(); ++i) {
    ramp.setColorAt(static_cast<double>(i) / static_cast<double>(colors.size() - 1), colors[i]);
  }
  return ramp;
}

}  // namespace

Legend::Legend(QWidget* parent) : QWidget(parent) {
  setAccessibleName(tr("Legend"));
  setMouseTracking(true);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void Legend::setEntries(std::vector<Entry> entries) {
  entries_ = std::move(entries);
  QStringList texts;
  for (const Entry& entry : entries_) texts << entry.text;
  setAccessibleDescription(texts.join("; "));
  setFixedHeight(heightOfLines());
  update();
}

// A splitter ignores heightForWidth, and would let the lines run over the plot.
void Legend::resizeEvent(QResizeEvent* /*event*/) {
  setFixedHeight(heightOfLines());
}

std::vector<QRect> Legend::arrange(int width) const {
  std::vector<QRect> places;
  const int lineHeight = fontMetrics().height() + 3;
  QPoint next(margin, 2);
  for (const Entry& entry : entries_) {
    const int needed = leadWidth(fontMetrics(), entry) + keyWidth(entry) + (entry.colors.empty() ? 0 : gap) +
                       fontMetrics().horizontalAdvance(entry.text) + 1;
    if (next.x() > margin && next.x() + needed > width - margin) next = {margin, next.y() + lineHeight};
    places.emplace_back(next, QSize(needed, lineHeight));
    next.rx() += needed + 3 * gap;
  }
  return places;
}

int Legend::heightOfLines() const {
  return entries_.empty() ? 0 : arrange(width()).back().bottom() + 2;
}

std::string Legend::keyAt(QPoint pixel) const {
  const std::vector<QRect> places = arrange(width());
  const auto found = std::ranges::find_if(places, [&](const QRect& place) { return place.contains(pixel); });
  return found != places.end() ? entries_[found - places.begin()].key : "";
}

void Legend::mouseMoveEvent(QMouseEvent* event) {
  setCursor(keyAt(event->pos()).empty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
}

void Legend::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  if (const std::string key = keyAt(event->pos()); !key.empty()) emit chosen(key, event->modifiers());
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const std::vector<QRect> places = arrange(width());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    const QRect& place = places[i];
    const QRect key(place.left() + leadWidth(fontMetrics(), entry), place.center().y() - swatchSize / 2 + 1,
                    keyWidth(entry), swatchSize);
    if (!entry.colors.empty()) {
      painter.setPen(entry.colors.size() > 1 ? QPen(theme().border) : Qt::NoPen);
      painter.setBrush(brushOf(entry.colors, key));
      painter.drawRoundedRect(key, 3, 3);
    }
    painter.setPen(entry.colors.empty() ? theme().muted : theme().text);
    painter.drawText(place, Qt::AlignVCenter | Qt::AlignLeft, entry.lowText);
    painter.drawText(place, Qt::AlignVCenter | Qt::AlignRight, entry.text);
  }
}

}  // namespace warplens::widgets
