#include "compute/components/feret.hpp"

#include <numbers>
#include <utility>

#include "compute/backend/loops.hpp"
#include "compute/components/feret_rules.hpp"
#include "compute/masks/marks.hpp"

namespace warplens::measuring {
namespace {

/// On rings of latitude, so close that every line is within 8 degrees of one: the cosine of that is 0.99.
std::vector<Point> directionsOfCalipers() {
  constexpr int rings = 8;
  constexpr double gap = std::numbers::pi / 2 / rings;
  std::vector<Point> directions;
  for (int ring = 0; ring < rings; ++ring) {
    const double elevation = (ring + 0.5) * gap;
    const auto count = static_cast<int>(std::ceil(4 * rings * std::cos(ring * gap)));
    for (int i = 0; i < count; ++i) {
      const double azimuth = 2 * std::numbers::pi * i / count;
      directions.push_back({static_cast<float>(std::cos(elevation) * std::cos(azimuth)),
                            static_cast<float>(std::cos(elevation) * std::sin(azimuth)),
                            static_cast<float>(std::sin(elevation))});
    }
  }
  return directions;
}

/// The corners of some objects, sorted by object and then by their places in the whole volume.
struct CornerList {
  Words objects;
  Words places;
  /// `objects` counts from this.
  Index firstObject = 0;
  Buffer<Index> firsts;
  Buffer<Anchor> anchors;
  Buffer<float> offsets;

  [[nodiscard]] Index size() const { return objects.size(); }
  [[nodiscard]] Corners view() const {
    return {.count = size(),
            .objects = objects.view(),
            .firstObject = firstObject,
            .places = places.view(),
            .firsts = firsts.data(),
            .anchors = anchors.data(),
            .offsets = {offsets.data(), offsets.data() + size(), offsets.data() + 2 * size()}};
  }
};

/// Completes a list whose corners are in the order of their places.
CornerList sortedByObject(const Executor& executor, CornerList list, Index objects) {
  const Index last = std::max<Index>(list.firstObject + objects - 1, 0);
  sortByKey(executor, list.objects, list.places, std::bit_width(static_cast<std::uint64_t>(last)));
  list.firsts = executor.allocate<Index>(objects + 1);
  list.anchors = startValues<Anchor>(executor, objects);  // A part may have no corner.
  list.offsets = executor.allocate<float>(3 * list.size());
  forEach(executor, list.size(), FindFirstCorners{list.view()});
  return list;
}

CornerList listCorners(const Executor& executor, const Parts& parts) {
  const Mask& mask = parts.objects().mask();
  const Index words = mask.words.size();
  const auto corners = executor.allocate<Word>(words);
  const auto earlier = executor.allocate<Index>(words);
  const Surroundings around = Surroundings::of(executor, parts, 1);
  forEach(executor, words,
          FindCorners{parts.objects().view(), around.view(), corners.data(), earlier.data()});
  const Index count = exclusiveSum(executor, earlier);
  const bool wide = !std::in_range<std::uint32_t>(voxelCount(mask.shape));
  CornerList list{Words::allocate(executor, count, wide), Words::allocate(executor, count, wide)};
  forEach(executor, words,
          ListCorners{parts.view(), corners.data(), earlier.data(), parts.firstVoxel(), list.objects.view(),
                      list.places.view()});
  return list;
}

/// Raises each object's square to that of its diameter, and gives the reaches of those with many corners.
Buffer<std::uint64_t> pairCorners(const Executor& executor, const Corners& corners, const Shape& shape,
                                  const Affine& affine, std::uint32_t* squares) {
  forEach(executor, corners.count, PlaceCorners{corners, shape, affine});
  forEach(executor, corners.count, PairFewCorners{corners, squares}, fewCorners / 16);
  const auto directions = executor.upload(directionsOfCalipers());
  const Index searches = divideUp(corners.count, fewCorners) * directions.size();
  auto reaches = executor.filled<std::uint64_t>(2 * searches);
  forEach(executor, searches, FindOutermost{corners, directions.data(), directions.size(), reaches.data()},
          fewCorners / 16);
  forEach(executor, reaches.size(), PairOutermost{corners, reaches.data(), 2 * directions.size(), squares},
          fewCorners / 16);
  return reaches;
}

/// Gives, for this rank's rows, the corners that count of the objects that seams cut.
CornerList cornersOfCutObjects(const Executor& executor, const Parts& parts, const Corners& corners,
                               const Buffer<std::uint64_t>& reaches) {
  const auto marks = segmenting::MarkSet::unmarked(executor, corners.count);
  forEach(executor, corners.count, MarkLeadingCorners{corners, marks.words.data()});
  forEach(executor, reaches.size(), MarkOutermostCorners{corners, reaches.data(), marks.words.data()});
  const Buffer<Index> places = marks.list(executor);
  const auto labels = executor.allocate<Index>(places.size());
  forEach(executor, places.size(), DescribeCorners{corners, parts.view(), places.data(), labels.data()});
  const std::vector<Range> outgoing = parts.byHolder(executor, labels);
  const auto send = [&](const Buffer<Index>& values) {
    return Words{exchangeRanges(executor, values, outgoing).as<std::byte>(), true};
  };
  return {send(labels), send(places), parts.rows().begin + 1};
}

}  // namespace

Buffer<double> feretDiametersOf(const Executor& executor, const Parts& parts, const Geometry& geometry) {
  const Index rows = parts.rows().size();
  auto lengths = executor.allocate<double>(rows);
  if (parts.objects().count == 0) return lengths;
  // In this unit, the offsets of cubes are whole, and so exact.
  const double unit = std::ranges::min(geometry.spacing);
  Geometry scaled{.spacing = geometry.spacing, .direction = geometry.direction};
  for (double& edge : scaled.spacing) edge /= unit;
  const Shape& shape = parts.objects().mask().shape;

  CornerList list = sortedByObject(executor, listCorners(executor, parts), parts.count());
  list.anchors = parts.toParts(executor, parts.toRows<Anchor>(executor, list.anchors));
  auto squares = executor.filled<std::uint32_t>(parts.count());
  const auto reaches = pairCorners(executor, list.view(), shape, scaled.affine(), squares.data());
  if (!executor.shards().isAlone()) {
    forEach(executor, parts.count(), ForgetCutSquares{list.anchors.data(), squares.data()});
    squares = parts.toRows<Greatest<std::uint32_t>>(executor, squares);
    list = cornersOfCutObjects(executor, parts, list.view(), reaches);
    list = sortedByObject(executor, std::move(list), rows);
    pairCorners(executor, list.view(), shape, scaled.affine(), squares.data());
  }
  forEach(executor, rows, RootSquares{squares.data(), unit, lengths.data()});
  return lengths;
}

}  // namespace warplens::measuring
