#pragma once

#include "base/portable.hpp"

namespace warplens::expression {

/// Whether the side of a polygon between two corners, each an x and a y, lies to the right of a point.
WARPLENS_HD inline bool passesRightOf(double x, double y, const double* from, const double* to) {
  const bool endsAbove = to[1] > y;
  if (endsAbove == (from[1] > y)) return false;
  const double side = (to[0] - from[0]) * (y - from[1]) - (x - from[0]) * (to[1] - from[1]);
  return endsAbove ? side > 0 : side < 0;
}

/// A polygon's table has the two corners of its bounding box, then its own.
WARPLENS_HD inline bool isInBoundingBox(double x, double y, const double* table) {
  return x >= table[0] && y >= table[1] && x <= table[2] && y <= table[3];
}

/// By the even-odd rule, with the left and lower sides.
WARPLENS_HD inline bool isInside(double x, double y, const double* table, int length) {
  if (!isInBoundingBox(x, y, table)) return false;
  bool inside = false;
  for (int to = 4, from = length - 2; to < length; from = to, to += 2)
    inside = inside != passesRightOf(x, y, table + from, table + to);
  return inside;
}

}  // namespace warplens::expression
