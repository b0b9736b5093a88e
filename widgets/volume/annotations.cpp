#include "widgets/volume/annotations.hpp"

#include <cmath>

#include "base/format.hpp"
#include "base/units.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {
namespace {

constexpr QColor backing(0, 0, 0, 150);
constexpr QColor noteInk(235, 238, 243);
constexpr QMargins noteMargins(8, 5, 8, 5);

/// The largest of 1, 2, 5, 10, 20, ... that is at most `limit`.
double roundLength(double limit) {
  const double power = std::pow(10.0, std::floor(std::log10(limit)));
  if (limit >= 5 * power) return 5 * power;
  return limit >= 2 * power ? 2 * power : power;
}

}  // namespace

QColor axisColor(int axis) {
  return std::array<QRgb, 3>{0xf2797f, 0x7fd99a, 0x86b6ff}.at(axis);
}

void paintNote(QPainter& painter, const QRect& area, Qt::Alignment alignment, const QString& text) {
  if (text.isEmpty()) return;
  const QRect place = painter.boundingRect(area - noteMargins, static_cast<int>(alignment), text);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(backing);
  painter.drawRoundedRect(place.adjusted(-3, 0, 3, 0), 3, 3);
  painter.setPen(noteInk);
  painter.drawText(place, Qt::AlignLeft, text);
}

void paintOutline(QPainter& painter, const QPainterPath& path) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.strokePath(path, QPen(backing, 3));
  painter.strokePath(path, QPen(noteInk, 1.3));
}

void paintHandle(QPainter& painter, QPointF middle) {
  painter.setPen(Qt::black);
  painter.setBrush(Qt::white);
  painter.drawRect(QRectF(middle - QPointF(4, 4), QSizeF(8, 8)));
}

void paintScaleBar(QPainter& painter, const QRect& area, double unitsPerPixel, const std::string& unit,
                   bool isOnWhite) {
  const QRect inner = area - noteMargins;
  const double length = roundLength(unitsPerPixel * area.width() / 4);
  const QRect bar(inner.left(), inner.bottom() - 3, static_cast<int>(std::lround(length / unitsPerPixel)), 3);
  const QString text = toQt(formatNumber(length) + " " + formatUnit(unit));
  const QRect above = area.adjusted(2, 0, 0, -6);
  if (isOnWhite) {
    painter.fillRect(bar, Qt::black);
    painter.setPen(Qt::black);
    painter.drawText(above - noteMargins, Qt::AlignLeft | Qt::AlignBottom, text);
    return;
  }
  painter.fillRect(bar.adjusted(-1, -1, 1, 1), backing);
  painter.fillRect(bar, noteInk);
  paintNote(painter, above, Qt::AlignLeft | Qt::AlignBottom, text);
}

}  // namespace warplens::widgets
