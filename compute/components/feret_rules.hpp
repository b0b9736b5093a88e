// The two voxels of an object that lie farthest apart are corners: along no axis does one lie between two
// others. An object with few corners has all their pairs tried. One with many first keeps only the outermost
// in each of many directions.
//
// An object that seams cut is measured again on the rank that has its row, from those corners of its parts
// that can bear on the result.
#pragma once

#include "compute/components/rules.hpp"
#include "compute/components/surroundings.hpp"
#include "compute/core/sort_keys.hpp"

namespace warplens::measuring {

inline constexpr Index fewCorners = 512;

using Point = std::array<float, 3>;

struct FindCorners {
  LabelsView labels;
  SurroundingsView around;
  Word* corners;
  Index* counts;

  WARPLENS_HD void operator()(Index word) const {
    Word found = 0;
    labels.forEachIn(word, [&](Index label, Word bits) {
      const int bit = lowestBit(bits);
      const int more = countBits(bits) - 1;
      const Index first = around.offset + word * wordBits + bit;
      const Shape start = voxelAt(first, around.labels.runs.shape);
      if (isCorner(label, first, start)) found |= Word{1} << bit;
      if (more > 0 && isCorner(label, first + more, {start[0] + more, start[1], start[2]}))
        found |= Word{1} << (bit + more);
    });
    corners[word] = found;
    counts[word] = countBits(found);
  }

  [[nodiscard]] WARPLENS_HD bool isCorner(Index label, Index place, const Shape& voxel) const {
    const segmenting::Runs& runs = around.labels.runs;
    Index stride = 1;
    WARPLENS_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      // The mask is quicker to read than the labels, and mostly decides.
      if (voxel[axis] > 0 && voxel[axis] < runs.shape[axis] - 1 && runs.mask.has(place - stride) &&
          runs.mask.has(place + stride) && around.labels.at(place - stride) == label &&
          around.labels.at(place + stride) == label) {
        return false;
      }
      stride *= runs.shape[axis];
    }
    return true;
  }
};

struct ListCorners {
  LabelsView labels;
  const Word* corners;
  const Index* earlier;
  Index firstVoxel;
  WordsView objects;
  WordsView places;

  WARPLENS_HD void operator()(Index word) const {
    Index next = earlier[word];
    for (Word left = corners[word]; left != 0; left &= left - 1, ++next) {
      const Index place = word * wordBits + lowestBit(left);
      objects.set(next, labels.at(place) - 1);
      places.set(next, firstVoxel + place);
    }
  }
};

struct Anchor {
  /// It is that of the object's first corner.
  Index place = std::numeric_limits<Index>::max();
  Index parts = 0;

  WARPLENS_HD void merge(const Anchor& other) {
    place = std::min(place, other.place);
    parts += other.parts;
  }
};

/// Sorted by object.
struct Corners {
  Index count;
  WordsView objects;
  Index firstObject;
  WordsView places;
  /// An object's corners begin at its element, and end at the next. One with no corner has no valid range.
  Index* firsts;
  Anchor* anchors;
  /// From the object's anchor, so that floats have digits enough.
  std::array<float*, 3> offsets;

  [[nodiscard]] WARPLENS_HD Index objectOf(Index i) const {
    return static_cast<Index>(objects.get(i)) - firstObject;
  }
  [[nodiscard]] WARPLENS_HD Index placeOf(Index i) const { return static_cast<Index>(places.get(i)); }
  [[nodiscard]] WARPLENS_HD bool isOfCutObject(Index i) const { return anchors[objectOf(i)].parts > 1; }
  [[nodiscard]] WARPLENS_HD bool areFew(Index object) const {
    return firsts[object + 1] - firsts[object] <= fewCorners;
  }
  [[nodiscard]] WARPLENS_HD Point at(Index i) const { return {offsets[0][i], offsets[1][i], offsets[2][i]}; }

  /// As a float's bits. Those have the same order, and a compiler may find the greatest with vectors.
  [[nodiscard]] WARPLENS_HD std::uint32_t squaredDistance(const Point& from, Index i) const {
    const Point to = at(i);
    const Point gap{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    return std::bit_cast<std::uint32_t>(gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2]);
  }
};

struct FindFirstCorners {
  Corners corners;

  WARPLENS_HD void operator()(Index i) const {
    const Index object = corners.objectOf(i);
    if (i == 0 || corners.objectOf(i - 1) != object) {
      corners.firsts[object] = i;
      corners.anchors[object] = {corners.placeOf(i), 1};
    }
    if (i == corners.count - 1 || corners.objectOf(i + 1) > object + 1) corners.firsts[object + 1] = i + 1;
  }
};

struct PlaceCorners {
  Corners corners;
  Shape shape;
  Affine affine;

  WARPLENS_HD void operator()(Index i) const {
    const Shape from = voxelAt(corners.anchors[corners.objectOf(i)].place, shape);
    const Shape to = voxelAt(corners.placeOf(i), shape);
    const Vector3 offset = affine(toVector({to[0] - from[0], to[1] - from[1], to[2] - from[2]}));
    for (int world = 0; world < 3; ++world) corners.offsets[world][i] = static_cast<float>(offset[world]);
  }
};

struct PairFewCorners {
  Corners corners;
  std::uint32_t* squares;

  WARPLENS_HD void operator()(Index i) const {
    const Index object = corners.objectOf(i);
    if (!corners.areFew(object)) return;
    const Point own = corners.at(i);
    const Index end = corners.firsts[object + 1];
    std::uint32_t most = 0;
    for (Index other = i + 1; other < end; ++other)
      most = std::max(most, corners.squaredDistance(own, other));
    raiseTo(squares[object], most);
  }
};

/// How far out a corner is, above its index; or 0 for no corner.
struct Reach {
  static constexpr int indexBits = 40;

  WARPLENS_HD static std::uint64_t of(float height, Index corner) {
    return (toSortKey(height) >> (indexBits - 32) << indexBits) | static_cast<std::uint64_t>(corner);
  }
  WARPLENS_HD static Index cornerOf(std::uint64_t reach) {
    return static_cast<Index>(reach & segmenting::lowBits(indexBits));
  }
};

/// A call takes one direction, both ways, and a stretch of `fewCorners`. An object with more than that is at
/// an end of every stretch that it is in. Only one begins in a stretch, so it has that stretch's reaches.
struct FindOutermost {
  Corners corners;
  const Point* directions;
  Index directionCount;
  std::uint64_t* reaches;

  WARPLENS_HD void operator()(Index call) const {
    const Index begin = call / directionCount * fewCorners;
    const Index end = std::min(begin + fewCorners, corners.count);
    const Index front = corners.objectOf(begin);
    const Index back = corners.objectOf(end - 1);
    search(front, begin, std::min(end, corners.firsts[front + 1]), call % directionCount);
    if (back != front) search(back, corners.firsts[back], end, call % directionCount);
  }

  WARPLENS_HD void search(Index object, Index begin, Index end, Index direction) const {
    if (corners.areFew(object)) return;
    const Point along = directions[direction];
    std::uint64_t ahead = 0;
    std::uint64_t behind = 0;
    for (Index i = begin; i < end; ++i) {
      const Point corner = corners.at(i);
      const float height = corner[0] * along[0] + corner[1] * along[1] + corner[2] * along[2];
      ahead = std::max(ahead, Reach::of(height, i));
      behind = std::max(behind, Reach::of(-height, i));
    }
    const Index pair = corners.firsts[object] / fewCorners * directionCount + direction;
    raiseTo(reaches[2 * pair], ahead);
    raiseTo(reaches[2 * pair + 1], behind);
  }
};

struct PairOutermost {
  Corners corners;
  const std::uint64_t* reaches;
  Index reachesPerObject;
  std::uint32_t* squares;

  WARPLENS_HD void operator()(Index i) const {
    if (reaches[i] == 0) return;
    const Index corner = Reach::cornerOf(reaches[i]);
    const Point own = corners.at(corner);
    std::uint32_t most = 0;
    for (Index other = i - i % reachesPerObject; other < i; ++other)
      most = std::max(most, corners.squaredDistance(own, Reach::cornerOf(reaches[other])));
    raiseTo(squares[corners.objectOf(corner)], most);
  }
};

struct ForgetCutSquares {
  const Anchor* anchors;
  std::uint32_t* squares;

  WARPLENS_HD void operator()(Index part) const {
    if (anchors[part].parts > 1) squares[part] = 0;
  }
};

/// Marks all corners of a part with few. Of more, it marks enough that the object still has many, and
/// still begins with its anchor.
struct MarkLeadingCorners {
  Corners corners;
  Word* marks;

  WARPLENS_HD void operator()(Index i) const {
    if (corners.isOfCutObject(i) && i - corners.firsts[corners.objectOf(i)] <= fewCorners)
      segmenting::setBit(marks, i);
  }
};

struct MarkOutermostCorners {
  Corners corners;
  const std::uint64_t* reaches;
  Word* marks;

  WARPLENS_HD void operator()(Index i) const {
    const Index corner = Reach::cornerOf(reaches[i]);
    if (reaches[i] != 0 && corners.isOfCutObject(corner)) segmenting::setBit(marks, corner);
  }
};

/// Replaces corners with their places, and notes the labels of their objects.
struct DescribeCorners {
  Corners corners;
  LabelsView parts;
  Index* places;
  Index* labels;

  WARPLENS_HD void operator()(Index i) const {
    labels[i] = parts.numberOf(corners.objectOf(places[i]) + 1);
    places[i] = corners.placeOf(places[i]);
  }
};

struct RootSquares {
  const std::uint32_t* squares;
  double unit;
  double* lengths;

  WARPLENS_HD void operator()(Index object) const {
    lengths[object] = unit * std::sqrt(static_cast<double>(std::bit_cast<float>(squares[object])));
  }
};

}  // namespace warplens::measuring
