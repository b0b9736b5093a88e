#pragma once

#include "base/bins.hpp"

namespace warplens {

/// Does what `normalized` does, for sums of weights.
std::vector<double> normalizedSums(std::vector<double> sums, std::span<const double> edges, Normalize how,
                                   bool cumulative);

}  // namespace warplens
