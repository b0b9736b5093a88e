#pragma once

#include <array>

#include "compute/neighbors/sketch_view.hpp"

namespace warplens::neighbors {

/// These points are scored together, so that each load serves them all.
struct Seekers {
  static constexpr int size = 6;

  std::array<Point, size> points{};
  std::array<float, size> leastScores{};
};

/// Gives their shortlists in the leaf that starts at `first`, using the widest vectors that this CPU has.
std::array<Shortlist, Seekers::size> findShortlists(const SketchView& sketch, const Seekers& seekers,
                                                    Point first);

}  // namespace warplens::neighbors
