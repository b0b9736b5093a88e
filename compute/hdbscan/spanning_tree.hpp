#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/neighbors/tree.hpp"

namespace warplens::hdbscan {

using neighbors::Point;

/// An edge's two points are packed into one word, which sorts by the first.
struct Ends {
  Point first;
  Point second;

  WARPLENS_HD static Ends of(std::uint64_t packed) {
    return {static_cast<Point>(packed >> 32), static_cast<Point>(packed & 0xFFFF'FFFF)};
  }

  [[nodiscard]] WARPLENS_HD std::uint64_t packed() const {
    return static_cast<std::uint64_t>(first) << 32 | static_cast<std::uint64_t>(second);
  }
};

/// Gives each point's squared distance to its `minSamples`th nearest row, counting itself and its repeats.
/// There must be that many rows.
Buffer<double> findCoreDistances(const Executor& executor, const Stage& stage, const neighbors::Tree& tree,
                                 int minSamples);

/// An edge's length is the *mutual reachability* of its ends: the greatest of their distance and their two
/// core distances. Edges are ordered by length and then by their ends, so there is only one minimum spanning
/// tree.
struct Edges {
  /// They ascend.
  Buffer<double> squaredLengths;
  /// The lower point of each is the first.
  Buffer<std::uint64_t> ends;
};

Edges findSpanningTree(const Executor& executor, const Stage& stage, const neighbors::Tree& tree,
                       const Buffer<double>& cores);

}  // namespace warplens::hdbscan
