#include "widgets/volume/annotations.hpp"

#include <cmath>

#include "compute/core/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {
namespace {

constexpr QColor backing(0, 0, 0, 150);
constexpr QColor ink(235, 238, 243);

/// On a dark patch, so that it reads over any slice.
void paintText(QPainter& painter, const QRect& area, Qt::Alignment alignment, const QString& text) {
  if (text.isEmpty()) return;
  const QRect place = painter.boundingRect(area, static_cast<int>(alignment), text);
  painter.setPen(Qt::NoPen);
  painter.setBrush(backing);
  painter.drawRoundedRect(place.adjusted(-3, 0, 3, 0), 3, 3);
  painter.setPen(ink);
  painter.drawText(place, Qt::AlignLeft, text);
}

/// The largest of 1, 2, 5, 10, 20, ... that is at most `limit`.
double roundLength(double limit) {
  const double power = std::pow(10.0, std::floor(std::log10(limit)));
  if (limit >= 5 * power) return 5 * power;
  return limit >= 2 * power ? 2 * power : power;
}

}  // namespace

void paintAnnotations(QPainter& painter, const QRect& area, const SliceAnnotations& annotations) {
  painter.setRenderHint(QPainter::Antialiasing);
  const QRect inner = area.adjusted(8, 5, -8, -5);
  constexpr std::array edges{Qt::AlignLeft | Qt::AlignVCenter, Qt::AlignRight | Qt::AlignVCenter,
                             Qt::AlignTop | Qt::AlignHCenter, Qt::AlignBottom | Qt::AlignHCenter};
  for (std::size_t edge = 0; edge < annotations.letters.size(); ++edge) {
    paintText(painter, inner, edges.at(edge), QChar(annotations.letters[edge]));
  }

  const double length = roundLength(annotations.unitsPerPixel * area.width() / 4);
  const QRect bar(inner.left(), inner.bottom() - 3,
                  static_cast<int>(std::lround(length / annotations.unitsPerPixel)), 3);
  painter.fillRect(bar.adjusted(-1, -1, 1, 1), backing);
  painter.fillRect(bar, ink);
  paintText(painter, inner.adjusted(2, 0, 0, -6), Qt::AlignLeft | Qt::AlignBottom,
            toQt(formatNumber(length) + " " + annotations.unit));
  paintText(painter, inner, Qt::AlignLeft | Qt::AlignTop, annotations.readout);
}

}  // namespace warplens::widgets
