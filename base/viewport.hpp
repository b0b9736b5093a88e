// The part of a scatter plot that is in view, and the rows that it shows one by one.
#pragma once

#include "base/interval.hpp"
#include "base/portable.hpp"

namespace warplens {

struct Viewport {
  Interval x;
  Interval y;
  int width = 0;
  int height = 0;
  /// The range of a logarithmic axis is above zero.
  bool logX = false;
  bool logY = false;

  bool operator==(const Viewport&) const = default;
};

struct Marker {
  double x = 0;
  double y = 0;
  /// That of a row in no group is their count.
  int group = 0;
  double shade = notANumber;
  bool selected = true;
};

}  // namespace warplens
