#pragma once

#include <array>
#include <string>

#include "compute/display/slice.hpp"

namespace warplens::widgets {

/// How one of the three slices lies on the screen.
struct SliceLayout {
  std::string title;
  SlicePlane plane;
  /// The index grows to the left, or downward.
  bool flipAcross = false;
  bool flipUp = false;
  /// For the left, right, top and bottom edge; empty if the file does not say how the patient lay.
  std::string letters;
};

/// Axial, coronal and sagittal, as radiologists see them, along the volume's axes that come nearest.
/// Without an orientation they are XY, XZ and YZ, with indices growing to the right and downward.
std::array<SliceLayout, 3> layOutSlices(const Geometry& geometry);

}  // namespace warplens::widgets
