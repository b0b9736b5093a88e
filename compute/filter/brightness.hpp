#pragma once

#include <vector>

#include "compute/filter/flatten_rules.hpp"

namespace warplens::filtering {

struct Brightness {
  /// Of air and pores.
  double dark = 0;
  /// Of the sample.
  double usual = 0;
  /// The spread of a probe that has only noise.
  double quiet = 0;
  /// Where the sample is at its usual level, a probe this far from it is of something else.
  double tolerance = 0;
};

/// Its tolerance is not positive if the volume is even already.
Brightness brightnessOf(std::vector<Probe> probes);

}  // namespace warplens::filtering
