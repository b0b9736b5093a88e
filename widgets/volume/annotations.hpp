#pragma once

#include <QPainter>
#include <string>

namespace warplens::widgets {

struct SliceAnnotations {
  /// See SliceLayout.
  std::string letters;
  double unitsPerPixel = 1;
  std::string unit;
  QString readout;
};

void paintAnnotations(QPainter& painter, const QRect& area, const SliceAnnotations& annotations);

}  // namespace warplens::widgets
