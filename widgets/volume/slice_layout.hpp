#pragma once

#include <array>
#include <string>

#include "base/paints.hpp"

namespace warplens::widgets {

/// How one of the three slices lies on the screen.
struct SliceLayout {
  std::string title;
  SlicePlane plane;
  /// The index grows to the left, or downward.
  bool flipAcross = false;
  bool flipUp = false;
  /// For the left, right, top and bottom edge; empty if the file does not say how the patient lay.
  /// An edge that lies well between two directions has both letters, the nearer first.
  std::array<std::string, 4> letters;
};

/// "L" for a direction to the patient's left, "LP" for one that also runs well to the back, and so on.
std::string lettersOf(const Vector3& direction);

/// Axial, coronal and sagittal, as radiologists see them, along the volume's axes that come nearest.
/// Without an orientation they are XY, XZ and YZ, with indices growing to the right and downward.
std::array<SliceLayout, 3> layOutSlices(const Geometry& geometry);

/// Returns the layout of the single slice, if the volume is one voxel thick.
std::optional<SliceLayout> onlySlice(const Shape& shape, const Geometry& geometry);

}  // namespace warplens::widgets
