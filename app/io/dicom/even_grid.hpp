#pragma once

#include <span>
#include <vector>

namespace warplens::io {

struct GridPlace {
  std::size_t nearest = 0;
  /// Even the nearest slice is over half a step away.
  bool isFar = false;
};

std::vector<double> gapsBetween(std::span<const double> heights);

/// Lays even steps from the first of the ascending heights to the last, about as fine as their least gap, or
/// as `statedStep` if that is finer and not 0. It is empty if the heights are such steps already.
std::vector<GridPlace> evenGridOver(std::span<const double> heights, double statedStep);

}  // namespace warplens::io
