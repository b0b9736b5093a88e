#pragma once

#include <span>

#include "compute/histogram/histogram.hpp"

namespace warplens {

enum class Normalize : std::uint8_t {
  none,
  share,    ///< The bins sum to 1
  density,  ///< Their area is 1, as with numpy.histogram's `density`
};

/// The heights of the bars; 0 if nothing was counted. Cumulative ones rise to 1 either way.
std::vector<double> normalized(std::span<const Index> counts, std::span<const double> edges, Normalize how,
                               bool cumulative);

}  // namespace warplens
