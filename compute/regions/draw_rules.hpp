// A shape says which of 64 voxels along x it covers, with `cover(first)`. Most find a span's ends, and so
// test no voxel.
#pragma once

#include <cmath>

#include "compute/core/atomic.hpp"
#include "compute/regions/within_rules.hpp"

namespace warplens::regions {

/// Rounding must not lose a centre that lies exactly on a round surface.
inline constexpr double slack = 1e-9;

/// Gives the bits whose numbers are below `end`.
WARPLENS_HD inline Word bitsBelow(double end) {
  return lowBits(static_cast<Index>(std::ceil(std::clamp(end, 0.0, 64.0))));
}

/// Draws within `bounds`, on a mask of the voxels of `box`. Rows share words, so the writes are atomic.
template <class Figure>
struct DrawRows {
  Figure figure;
  Box bounds;
  Box box;
  bool erases;
  Word* words;

  [[nodiscard]] WARPLENS_HD Shape pieces() const {
    return {divideUp(bounds.shape[0], wordBits), bounds.shape[1], bounds.shape[2]};
  }

  WARPLENS_HD void operator()(Index i) const {
    const Shape piece = voxelAt(i, pieces());
    const Shape first{bounds.first[0] + piece[0] * wordBits, bounds.first[1] + piece[1],
                      bounds.first[2] + piece[2]};
    const Word bits = figure.cover(toVector(first)) & lowBits(bounds.last(0) + 1 - first[0]);
    const Index place = box.placeOf(first);
    const Index shift = place % wordBits;
    write(place / wordBits, bits << shift);
    if (shift > 0) write(place / wordBits + 1, bits >> (wordBits - shift));
  }

  WARPLENS_HD void write(Index word, Word bits) const {
    if (bits == 0) return;
    const AtomicRef<Word> shared(words[word]);
    erases ? shared.fetch_and(~bits, relaxed) : shared.fetch_or(bits, relaxed);
  }
};

/// Along an axis whose edge is 0 it has no end, so it is also a cylinder, and with three such a box.
struct Ball {
  Vector3 center;
  Vector3 edges;
  double radius;

  [[nodiscard]] WARPLENS_HD Word cover(const Vector3& first) const {
    const double y = (first[1] - center[1]) * edges[1];
    const double z = (first[2] - center[2]) * edges[2];
    const double rest = radius * radius - y * y - z * z + slack;
    if (rest < 0) return 0;
    if (edges[0] == 0) return ~Word{0};
    const double half = std::sqrt(rest) / edges[0] + slack;
    return bitsBelow(center[0] + half - first[0]) & ~bitsBelow(center[0] - half - first[0]);
  }
};

/// It is a ball that is swept from one point to another.
struct Capsule {
  Vector3 from;
  Vector3 to;
  Vector3 edges;
  double radius;

  [[nodiscard]] WARPLENS_HD Word cover(const Vector3& first) const {
    Word bits = 0;
    for (int bit = 0; bit < wordBits; ++bit) bits |= Word{has({first[0] + bit, first[1], first[2]})} << bit;
    return bits;
  }

  [[nodiscard]] WARPLENS_HD bool has(const Vector3& point) const {
    double along = 0;
    double squaredLength = 0;
    double squaredOffset = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double way = (to[axis] - from[axis]) * edges[axis];
      const double offset = (point[axis] - from[axis]) * edges[axis];
      along += way * offset;
      squaredLength += way * way;
      squaredOffset += offset * offset;
    }
    const double share = squaredLength > 0 ? std::clamp(along / squaredLength, 0.0, 1.0) : 0;
    return squaredOffset - share * (2 * along - share * squaredLength) <= radius * radius + slack;
  }
};

struct Point {
  double u = 0;
  double v = 0;
};

/// It projects along a direction, on the plane across the axis that the direction follows most.
struct Flattening {
  int axis;
  Vector3 direction;

  WARPLENS_HD Point operator()(const Vector3& point) const {
    const double depth = point[axis] / direction[axis];
    const int u = axis == 0 ? 1 : 0;
    const int v = axis == 2 ? 1 : 2;
    return {point[u] - depth * direction[u], point[v] - depth * direction[v]};
  }
};

/// A row of voxels is a line in the polygon's plane, and each side that it crosses turns all before it over.
struct Prism {
  Flattening flatten;
  const Point* corners;
  Index count;

  [[nodiscard]] WARPLENS_HD Word cover(const Vector3& first) const {
    const Point start = flatten(first);
    Point step = flatten({1, 0, 0});
    const bool isEndOn = step.u == 0 && step.v == 0;
    if (isEndOn) step = {1, 0};
    const auto beside = [&](Point corner) {
      return step.u * (corner.v - start.v) - step.v * (corner.u - start.u);
    };
    const auto along = [&](Point corner) {
      return step.u * (corner.u - start.u) + step.v * (corner.v - start.v);
    };
    Word bits = 0;
    for (Index i = 0, before = count - 1; i < count; before = i++) {
      const double a = beside(corners[before]);
      const double b = beside(corners[i]);
      if ((a > 0) == (b > 0)) continue;
      const double crossing = (along(corners[before]) * b - along(corners[i]) * a) / (b - a);
      bits ^= bitsBelow(crossing / (step.u * step.u + step.v * step.v));
    }
    return isEndOn ? Word{0} - (bits & 1) : bits;
  }
};

/// Lowers each pixel of a slice to its distance from a polygon, which is negative inside.
struct LowerToSignedDistance {
  const Point* corners;
  Index count;
  /// These are the edges of a pixel.
  Point edges;
  Index width;
  float* distances;

  WARPLENS_HD void operator()(Index pixel) const {
    const Shape place = voxelAt(pixel, {width, pixel + 1, 1});
    const auto fromPixel = [&](Point corner) {
      return Point{(corner.u - static_cast<double>(place[0])) * edges.u,
                   (corner.v - static_cast<double>(place[1])) * edges.v};
    };
    double least = infinity;
    bool isInside = false;
    for (Index i = 0, before = count - 1; i < count; before = i++) {
      const Point a = fromPixel(corners[before]);
      const Point b = fromPixel(corners[i]);
      const Point side{b.u - a.u, b.v - a.v};
      const double squaredLength = side.u * side.u + side.v * side.v;
      const double share =
          squaredLength > 0 ? std::clamp(-(a.u * side.u + a.v * side.v) / squaredLength, 0.0, 1.0) : 0;
      const Point nearest{a.u + share * side.u, a.v + share * side.v};
      least = std::min(least, nearest.u * nearest.u + nearest.v * nearest.v);
      if ((a.v > 0) != (b.v > 0) && a.u - a.v * side.u / side.v > 0) isInside = !isInside;
    }
    distances[pixel] = std::min(distances[pixel], static_cast<float>(isInside ? -sqrt(least) : sqrt(least)));
  }
};

/// It is a slice with outlines.
struct KeySlice {
  double position;
  Point middle;
  const float* distances;
};

/// Mixes the signed distances of two slices. Both are first moved to the middle that lies between theirs, or
/// outlines that do not overlap would have nothing between them.
struct Blend {
  Flattening flatten;
  Index width;
  Index height;
  KeySlice before;
  KeySlice after;

  [[nodiscard]] WARPLENS_HD Word cover(const Vector3& first) const {
    Word bits = 0;
    for (int bit = 0; bit < wordBits; ++bit) bits |= Word{has({first[0] + bit, first[1], first[2]})} << bit;
    return bits;
  }

  [[nodiscard]] WARPLENS_HD bool has(const Vector3& voxel) const {
    const double gap = after.position - before.position;
    const double share = gap > 0 ? (voxel[flatten.axis] - before.position) / gap : 0;
    const Point place = flatten(voxel);
    const auto distanceIn = [&](const KeySlice& slice, double moved) {
      return sample(slice.distances, {place.u - moved * (after.middle.u - before.middle.u),
                                      place.v - moved * (after.middle.v - before.middle.v)});
    };
    return (1 - share) * distanceIn(before, share) + share * distanceIn(after, share - 1) < 0;
  }

  [[nodiscard]] WARPLENS_HD double sample(const float* pixels, Point place) const {
    const double u = std::clamp(place.u, 0.0, static_cast<double>(width - 1));
    const double v = std::clamp(place.v, 0.0, static_cast<double>(height - 1));
    const auto column = static_cast<Index>(u);
    const auto row = static_cast<Index>(v);
    const auto inRow = [&](Index which) {
      const double left = pixels[which * width + column];
      return left + (u - std::floor(u)) * (pixels[which * width + std::min(column + 1, width - 1)] - left);
    };
    const double upper = inRow(row);
    return upper + (v - std::floor(v)) * (inRow(std::min(row + 1, height - 1)) - upper);
  }
};

}  // namespace warplens::regions
