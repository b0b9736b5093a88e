// What the slices and the 3D view write over their pictures.
#pragma once

#include <QPainter>
#include <string>

namespace warplens::widgets {

/// The same for an axis in every view.
QColor axisColor(int axis);

/// On a dark patch, so that it reads over any picture. `area` is the view's.
void paintNote(QPainter& painter, const QRect& area, Qt::Alignment alignment, const QString& text);

/// It is light on dark, so that it shows over any picture.
void paintOutline(QPainter& painter, const QPainterPath& path);
void paintHandle(QPainter& painter, QPointF middle);

void paintScaleBar(QPainter& painter, const QRect& area, double unitsPerPixel, const std::string& unit,
                   bool isOnWhite = false);

}  // namespace warplens::widgets
