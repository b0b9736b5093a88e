#pragma once

#include "compute/components/clean_up.hpp"

namespace warplens {

enum class HysteresisMode : std::uint8_t {
  connected,  ///< Foreground is every voxel above low that is joined, through such voxels, to one above high
  classify,   ///< Above high is white, below low is black, the rest is grey
  vote,       ///< Then, in rounds, each grey voxel follows most of its decided neighbours
};

struct HysteresisParameters {
  double low = 0;
  double high = 0;
  HysteresisMode mode = HysteresisMode::connected;
  Connectivity connectivity = Connectivity::faces;
  /// Turns the values upside down: white is below low, and black above high.
  bool dark = false;
  /// Of the coins that settle a tied vote.
  std::uint64_t seed = 0;
  CleanUp cleanUp;
  /// Voxels above this are black, of dark objects too.
  double upTo = infinity;
  /// The voxels outside it are in no class.
  Region within;
};

struct Segmentation {
  static constexpr std::uint8_t greyLevel = 128;
  static constexpr std::uint8_t whiteLevel = 255;

  struct Masks {
    /// The voxels that the thresholds let be foreground, and those that they make it.
    Mask weak;
    Mask strong;
    /// The foreground before the clean-up, and after it.
    Mask settled;
    Mask foreground;
  };

  HysteresisMode mode = HysteresisMode::connected;
  Masks masks;
  Index foreground = 0;
  /// The classes, before any grey is settled. Missing voxels are black.
  Index black = 0;
  Index grey = 0;
  Index white = 0;
  Index missing = 0;
  /// Of a vote: the rounds that settled some voxel, and the voxels that a coin settled.
  Index rounds = 0;
  Index coinFlips = 0;
};

/// Only a vote's time depends on the length of any path. Throws UsageError if low is above high.
Segmentation hysteresis(const Executor& executor, const Volume& volume,
                        const HysteresisParameters& parameters);

/// A uint8 for each voxel: white for the foreground and, when classifying, grey for the undecided.
Array paintMask(const Executor& executor, const Segmentation& segmentation);

}  // namespace warplens
