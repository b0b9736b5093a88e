#include "compute/components/feret.hpp"

#include <numbers>
#include <utility>

#include "compute/backend/loops.hpp"
#include "compute/components/feret_rules.hpp"

namespace warplens {
namespace {

/// On rings of latitude, so close that every line is within 8 degrees of one: the cosine of that is 0.99.
std::vector<measuring::Point> directionsOfCalipers() {
  constexpr int rings = 8;
  constexpr double gap = std::numbers::pi / 2 / rings;
  std::vector<measuring::Point> directions;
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

struct CornerList {
  Words objects;
  Words places;
};

CornerList listCorners(const Executor& executor, const Labeling& objects) {
  const Mask corners = Mask::allocate(executor, objects.mask().shape);
  const Index words = corners.words.size();
  const auto earlier = executor.allocate<Index>(words);
  forEach(executor, words, measuring::FindCorners{objects.view(), corners.words.data(), earlier.data()});
  const Index count = exclusiveSum(executor, earlier);
  const bool wide = !std::in_range<std::uint32_t>(voxelCount(corners.shape));
  CornerList list{Words::allocate(executor, count, wide), Words::allocate(executor, count, wide)};
  forEach(executor, words,
          measuring::ListCorners{objects.view(), corners.words.data(), earlier.data(), list.objects.view(),
                                 list.places.view()});
  sortByKey(executor, list.objects, list.places,
            std::bit_width(static_cast<std::uint64_t>(objects.count - 1)));
  return list;
}

}  // namespace

Buffer<double> feretDiametersOf(const Executor& executor, const Labeling& objects, const Geometry& geometry) {
  using namespace measuring;
  auto lengths = executor.allocate<double>(objects.count);
  if (objects.count == 0) return lengths;
  // In this unit, the offsets of cubes are whole, and so exact.
  const double unit = std::ranges::min(geometry.spacing);
  Geometry scaled{.spacing = geometry.spacing, .direction = geometry.direction};
  for (double& edge : scaled.spacing) edge /= unit;

  const CornerList list = listCorners(executor, objects);
  const Index count = list.objects.size();
  const auto firsts = executor.allocate<Index>(objects.count + 1);
  const auto offsets = executor.allocate<float>(3 * count);
  const Corners corners{count,
                        list.objects.view(),
                        firsts.data(),
                        {offsets.data(), offsets.data() + count, offsets.data() + 2 * count}};
  forEach(executor, count, FindFirstCorners{corners});
  forEach(executor, count, PlaceCorners{corners, list.places.view(), objects.mask().shape, scaled.affine()});

  const auto squares = executor.filled<std::uint32_t>(objects.count);
  forEach(executor, count, PairFewCorners{corners, squares.data()}, fewCorners / 16);
  const auto directions = executor.upload(directionsOfCalipers());
  const Index searches = divideUp(count, fewCorners) * directions.size();
  const auto reaches = executor.filled<std::uint64_t>(2 * searches);
  forEach(executor, searches, FindOutermost{corners, directions.data(), directions.size(), reaches.data()},
          fewCorners / 16);
  forEach(executor, reaches.size(),
          PairOutermost{corners, reaches.data(), 2 * directions.size(), squares.data()}, fewCorners / 16);
  forEach(executor, objects.count, RootSquares{squares.data(), unit, lengths.data()});
  return lengths;
}

}  // namespace warplens
