#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/interval.hpp"
#include "compute/core/volume.hpp"
#include "compute/histogram/histogram.hpp"

namespace warplens {

enum class HysteresisMode : std::uint8_t {
  connected,  ///< Foreground is every voxel above low that is joined, through such voxels, to one above high
  classify,   ///< Above high is white, below low is black, the rest is grey
};

/// Which voxels touch: those that share a face, also an edge, or also a corner.
enum class Connectivity : std::uint8_t { faces = 6, edges = 18, corners = 26 };

struct HysteresisParameters {
  double low = 0;
  double high = 0;
  HysteresisMode mode = HysteresisMode::connected;
  Connectivity connectivity = Connectivity::faces;
};

struct Segmentation {
  static constexpr std::uint8_t greyLevel = 128;
  static constexpr std::uint8_t whiteLevel = 255;

  /// uint8, with the input's geometry. Grey occurs only when classifying.
  Volume mask;
  /// The white voxels of the mask.
  Index foreground = 0;
  /// The classes, before any grey is settled. Missing voxels are black.
  Index black = 0;
  Index grey = 0;
  Index white = 0;
  Index missing = 0;
};

/// The time does not depend on the length of any path. Throws UsageError if low is above high.
Segmentation hysteresis(const Executor& executor, const Volume& volume,
                        const HysteresisParameters& parameters);

/// A first guess at the thresholds: the two edges that best split the counts in three, by Otsu's measure.
Interval suggestThresholds(const Histogram& histogram);

}  // namespace warplens
