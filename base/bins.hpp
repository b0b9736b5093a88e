// The counts of a histogram, and the heights of its bars.
#pragma once

#include <span>
#include <vector>

#include "base/portable.hpp"

namespace warplens {

/// Which end of a bin belongs to it. The outermost edge on the other side is included too.
enum class Closed : std::uint8_t { left, right };

struct Histogram {
  std::vector<double> edges;
  std::vector<Index> counts;
  Index below = 0;
  Index above = 0;
  Index missing = 0;
};

/// For each group, and last for the rows in none, a count for each bin.
using SplitCounts = std::vector<std::vector<Index>>;

enum class Normalize : std::uint8_t {
  none,
  share,    ///< The bins sum to 1
  density,  ///< Their area is 1, as with numpy.histogram's `density`
};

/// The heights of the bars; 0 if nothing was counted. Cumulative ones rise to 1 either way.
std::vector<double> normalized(std::span<const Index> counts, std::span<const double> edges, Normalize how,
                               bool cumulative);

}  // namespace warplens
