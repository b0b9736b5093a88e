#include <numbers>

#include "compute/components/labels.hpp"
#include "compute/components/measure.hpp"
#include "compute/filter/filter.hpp"
#include "compute/regions/draw.hpp"
#include "compute/regions/envelope.hpp"
#include "compute/regions/objects.hpp"
#include "compute/regions/pores.hpp"
#include "compute/regions/within.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

class Regions : public BackendTest {
 protected:
  /// It is a crop, and its voxels are no cubes.
  static Volume blank(const Shape& shape) {
    return {
        shape, {}, {.spacing = {3, 2, 5}}, Frame{{shape[0] + 5, shape[1] + 4, shape[2] + 9}, {}, {3, 1, 2}}};
  }

  template <class Test>
  static Flags flagsWhere(const Volume& volume, const Test& test) {
    Flags flags(voxelCount(volume.shape));
    for (Index i = 0; i < std::ssize(flags); ++i) flags[i] = test(toVector(volume.box().at(i))) ? 1 : 0;
    return flags;
  }

  static double distance(const Volume& volume, const Vector3& a, const Vector3& b) {
    const Vector3 edges = relativeEdges(volume.shape, volume.geometry.spacing);
    return std::hypot((a[0] - b[0]) * edges[0], (a[1] - b[1]) * edges[1], (a[2] - b[2]) * edges[2]);
  }

  static Stroke circle(int axis, double slice, std::array<double, 2> middle, double radius) {
    Stroke loop{.tool = Stroke::Tool::loop, .sliceAxis = axis};
    for (int step = 0; step < 90; ++step) {
      Vector3& point = loop.points.emplace_back();
      point.at(axis) = slice;
      point.at((axis + 1) % 3) = middle[0] + radius * std::cos(step * std::numbers::pi / 45);
      point.at((axis + 2) % 3) = middle[1] + radius * std::sin(step * std::numbers::pi / 45);
    }
    return loop;
  }

  [[nodiscard]] Flags flags(const Mask& mask) const { return flagsOf(executor(), mask); }
  [[nodiscard]] Mask mask(const Shape& shape, const Flags& given) const {
    return toMask(executor(), shape, given);
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Regions);

TEST_P(Regions, HaveTheVoxelsWhoseCentresAreInASolid) {
  for (const Shape& shape : awkwardShapes) {
    const Volume volume = blank(shape);
    const Vector3 center{static_cast<double>(shape[0]) * 0.6 + 2.1, 3.3, 4.2};
    const auto drawn = [&](const Solid& solid) { return flags(drawSolid(executor(), volume, solid)); };
    EXPECT_EQ(drawn({.kind = Solid::Kind::ball, .center = center, .radius = 21.7}),
              flagsWhere(volume, [&](const Vector3& at) { return distance(volume, at, center) <= 21.7; }));
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_EQ(drawn({Solid::Kind::cylinder, axis, center, 9.3}), flagsWhere(volume, [&](Vector3 at) {
                  at.at(axis) = center.at(axis);
                  return distance(volume, at, center) <= 9.3;
                }));
    }
    EXPECT_EQ(drawn({.kind = Solid::Kind::box, .box = {{4, 0, 3}, {66, 3, 90}}}),
              flagsWhere(volume, [](const Vector3& at) {
                return at[0] >= 4 && at[0] < 70 && at[1] < 3 && at[2] >= 3 && at[2] < 93;
              }));
  }
}

TEST_P(Regions, KeepTheCentresOnARoundSurface) {
  const Solid disc{.center = {6, 6, 0}, .radius = 5};
  EXPECT_EQ(countVoxels(executor(), drawSolid(executor(), {{13, 13, 1}}, disc)), 81);
}

TEST_P(Regions, AreBrushedAlongALine) {
  const Volume volume = blank({70, 19, 11});
  const Flags before = randomFlags(volume.shape, 0.5);
  Stroke stroke{.radius = 4.13, .points = {{10.2, 5, 6}, {66.5, 14.3, 6}, {30, 15, 6}}};
  const Flags covered = flagsWhere(volume, [&](const Vector3& at) {
    double least = infinity;
    for (int step = 0; step < 2000; ++step) {
      Vector3 point{};
      for (int axis = 0; axis < 3; ++axis) {
        point.at(axis) = std::lerp(stroke.points[step / 1000].at(axis),
                                   stroke.points[step / 1000 + 1].at(axis), step % 1000 / 999.0);
      }
      least = std::min(least, distance(volume, at, point));
    }
    return least <= stroke.radius;
  });
  for (const int sliceAxis : {noAxis, 2}) {
    for (const Stroke::Effect effect : {Stroke::Effect::add, Stroke::Effect::erase, Stroke::Effect::keep}) {
      stroke.sliceAxis = sliceAxis;
      stroke.effect = effect;
      Flags expected = before;
      for (Index i = 0; i < std::ssize(expected); ++i) {
        const bool isReached = sliceAxis == noAxis || volume.box().at(i)[2] == 6;
        if (isReached && (covered[i] != 0) != (effect == Stroke::Effect::keep))
          expected[i] = effect == Stroke::Effect::add ? 1 : 0;
      }
      EXPECT_EQ(flags(drawStrokes(executor(), volume, mask(volume.shape, before), {&stroke, 1})), expected);
    }
  }
}

TEST_P(Regions, AreCutAlongAnyDirectionByALoopWithADent) {
  const Volume volume = blank({70, 30, 21});
  const std::vector<std::array<double, 2>> corners{
      {2.31, 1.137}, {24.713, 3.29}, {12.171, 9.43}, {22.637, 19.91}, {4.49, 17.313}};
  for (const Vector3& direction : {Vector3{0, 0, 1}, {1, 0, 0}, {0.31, -1, 0.43}, {-0.9, 0.23, 0.11}}) {
    const auto axis =
        static_cast<int>(std::ranges::max_element(direction, {}, [](double part) { return std::abs(part); }) -
                         direction.begin());
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    Stroke loop{.tool = Stroke::Tool::loop, .direction = direction};
    for (const auto& corner : corners) {
      Vector3& point = loop.points.emplace_back();
      point.at(u) = corner[0];
      point.at(v) = corner[1];
    }
    const Flags expected = flagsWhere(volume, [&](const Vector3& at) {
      const double depth = at.at(axis) / direction.at(axis);
      double turn = 0;
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto angleTo = [&](const auto& corner) {
          return std::atan2(corner[1] - at.at(v) + depth * direction.at(v),
                            corner[0] - at.at(u) + depth * direction.at(u));
        };
        turn += std::remainder(angleTo(corners[(i + 1) % corners.size()]) - angleTo(corners[i]),
                               2 * std::numbers::pi);
      }
      return std::abs(turn) > 1;
    });
    ASSERT_GT(std::ranges::count(expected, 1), 500);
    EXPECT_EQ(flags(drawStrokes(executor(), volume, Mask::blank(executor(), volume.shape), {&loop, 1})),
              expected);
  }
}

TEST_P(Regions, PassFromOneOutlineToTheNextEvenIfThoseDoNotOverlap) {
  const Volume volume{{70, 70, 70}};
  for (int axis = 0; axis < 3; ++axis) {
    const std::array outlines{circle(axis, 50, {52, 45}, 14), circle(axis, 10, {12, 15}, 6)};
    const Flags joined = flags(joinOutlines(executor(), volume, outlines));
    const auto cone = [&](double margin) {
      return flagsWhere(volume, [&](const Vector3& at) {
        const double share = (at.at(axis) - 10) / 40;
        return share >= 0 && share <= 1 &&
               std::hypot(at.at((axis + 1) % 3) - 12 - 40 * share, at.at((axis + 2) % 3) - 15 - 30 * share) <
                   6 + 8 * share + margin;
      });
    };
    EXPECT_TRUE(std::ranges::equal(cone(-0.1), joined, std::less_equal()));
    EXPECT_TRUE(std::ranges::equal(joined, cone(0.1), std::less_equal()));
  }
}

TEST_P(Regions, TakeOneOutlineForAllSlicesAndIntersectThoseOfTwoAxes) {
  const Volume volume{{20, 20, 20}};
  const std::array outlines{circle(2, 3, {9.5, 9.5}, 6), circle(0, 19, {9.5, 9.5}, 6)};
  EXPECT_EQ(flags(joinOutlines(executor(), volume, outlines)), flagsWhere(volume, [](const Vector3& at) {
              return std::hypot(at[0] - 9.5, at[1] - 9.5) < 6 && std::hypot(at[1] - 9.5, at[2] - 9.5) < 6;
            }));
}

TEST_P(Regions, GiveTheirValuesTheirBoundsAndTheirCrops) {
  for (const Shape& shape : awkwardShapes) {
    const Flags inside = randomFlags(shape, 0.4);
    const Box all{{}, shape};
    const Box part{{shape[0] / 3, shape[1] / 2, 0},
                   {shape[0] - shape[0] / 3, shape[1] - shape[1] / 2, divideUp(shape[2], 2)}};
    Doubles values;
    Doubles kept;
    Flags cropped;
    for (Index i = 0; i < std::ssize(inside); ++i) {
      const double nothing = i % 2 == 0 ? 0 : notANumber;
      values.push_back(inside[i] != 0 ? -0.5 - static_cast<double>(i) : nothing);
      if (inside[i] != 0) kept.push_back(values.back());
      if (part.contains(all.at(i))) cropped.push_back(inside[i]);
    }
    const Mask region = nonZero(executor(), {shape, array(values)});
    EXPECT_EQ(flags(region), inside);
    EXPECT_EQ(valuesOf(valuesWithin(executor(), array(values), region)), kept);
    EXPECT_EQ(flags(reframe(executor(), region, all, part)), cropped);
    EXPECT_EQ(flags(reframe(executor(), mask(part.shape, cropped), part, all)),
              flags(both(executor(), region,
                         drawSolid(executor(), {shape}, {.kind = Solid::Kind::box, .box = part}))));
    EXPECT_EQ(boundsOf(executor(), drawSolid(executor(), {shape}, {.kind = Solid::Kind::box, .box = part})),
              part);
  }
}

TEST_P(Regions, LimitABandOfValuesAndMakeItsBorder) {
  constexpr Shape shape{41, 33, 27};
  const auto values =
      sample<std::int16_t>(voxelCount(shape), std::uniform_int_distribution<std::int16_t>(0, 99), 5);
  const Mask region = drawSolid(executor(), {shape}, {.center = {20, 14, 0}, .radius = 15});
  const Flags inside = flags(region);
  Flags band(values.size());
  for (std::size_t i = 0; i < band.size(); ++i)
    band[i] = inside[i] != 0 && -values[i] > -50 && -values[i] <= -25 ? 1 : 0;
  Flags inner(band.size());
  for (const Indices& voxels : floodComponents(band, shape, Connectivity::faces)) {
    const bool touches = std::ranges::any_of(voxels, [&](Index voxel) {
      return liesOnBorder(voxel, shape) ||
             std::ranges::any_of(neighboursOf(voxel, shape, Connectivity::faces),
                                 [&](Index other) { return inside[other] == 0; });
    });
    for (const Index voxel : voxels) inner[voxel] = touches ? 0 : 1;
  }
  const Segmentation found =
      hysteresis(executor(), {shape, array(values, {.slope = -1})},
                 {.low = -50, .high = -50, .cleanUp = {.dropBorder = true}, .upTo = -25, .within = region});
  EXPECT_EQ(flags(found.masks.settled), band);
  EXPECT_EQ(flags(found.masks.foreground), inner);
  EXPECT_EQ(found.black + found.grey + found.white, std::ranges::count(inside, 1));
}

TEST_P(Regions, TellOpenPoresFromClosedAndFindThoseThatSpan) {
  for (const double share : {0.2, 0.33, 0.5}) {
    constexpr Shape shape{41, 33, 27};
    const Flags pores = randomFlags(shape, share);
    Flags open(pores.size());
    Shape spanning{};
    for (const Indices& voxels : floodComponents(pores, shape, Connectivity::faces)) {
      const bool isOpen =
          std::ranges::any_of(voxels, [&](Index voxel) { return liesOnBorder(voxel, shape); });
      for (const Index voxel : voxels) open[voxel] = isOpen ? 1 : 0;
      for (int axis = 0; axis < 3; ++axis) {
        const auto along = [&](Index voxel) { return indicesOf(voxel, shape).at(axis); };
        const auto [first, last] = std::ranges::minmax(voxels, {}, along);
        if (along(last) - along(first) == shape.at(axis) - 1) spanning.at(axis) += std::ssize(voxels);
      }
    }
    const PoreNetwork network = tracePores(executor(), mask(shape, pores), Connectivity::faces);
    EXPECT_EQ(flags(network.open), open);
    EXPECT_EQ(network.spanning, spanning);
  }
}

TEST_P(Regions, LetAPoreCrossARoundCoreBesideItsMiddle) {
  const Volume volume{{50, 50, 20}};
  const Mask core = drawSolid(executor(), volume, {.center = {25, 25, 0}, .radius = 22});
  const Mask tunnel =
      both(executor(), core, drawSolid(executor(), volume, {.axis = 0, .center = {0, 33, 9}, .radius = 2}));
  EXPECT_EQ(tracePores(executor(), tunnel, Connectivity::faces, core).spanning,
            (Shape{countVoxels(executor(), tunnel), 0, 0}));
}

TEST_P(Regions, EnvelopThePoresThatAFaceCutsThrough) {
  const Volume volume{{50, 50, 30}};
  const Mask core = drawSolid(executor(), volume, {.center = {25, 25, 0}, .radius = 20});
  const Mask porous =
      without(executor(), core, drawSolid(executor(), volume, {.center = {28, 22, 0}, .radius = 9}));
  EXPECT_EQ(flags(envelopeOf(executor(), porous, {1, 1, 1}, 6, true)), flags(core));
  EXPECT_FALSE(
      flags(envelopeOf(executor(), porous, {1, 1, 1}, 6, false))[voxelOf({28, 22, 15}, volume.shape)]);
}

TEST_P(Regions, FindTheSameObjectsAgainByAVoxelOfEach) {
  const Volume volume = blank({70, 19, 11});
  const Labeling objects =
      labelComponents(executor(), mask(volume.shape, randomFlags(volume.shape, 0.25)), Connectivity::faces);
  const Flags chosen = randomFlags({objects.count, 1, 1}, 0.3);
  std::vector<Shape> voxels = voxelsInside(executor(), objects, volume.box(), {executor().upload(chosen)});
  EXPECT_EQ(std::ssize(voxels), std::ranges::count(chosen, 1));
  voxels.push_back({0, 0, 0});
  EXPECT_EQ(executor().download(objectsAt(executor(), objects, volume.box(), voxels).flags), chosen);
}

TEST_P(Regions, FindTheObjectsThatTheirTablePutsOnTheBorder) {
  for (const Shape& shape : {Shape{70, 19, 11}, {67, 30, 1}}) {
    const Volume volume{shape, array(Doubles(voxelCount(shape)))};
    const Mask region = mask(shape, randomFlags(shape, 0.95));
    const Mask voxels = both(executor(), region, mask(shape, randomFlags(shape, 0.25)));
    const Labeling objects = labelComponents(executor(), voxels, Connectivity::faces);
    for (const Region& within : {Region(), Region(region)}) {
      const Selection found = objectsIn(executor(), objects, onBorder(executor(), voxels, within));
      const Table table = measureObjects(executor(), volume, objects, within);
      EXPECT_EQ(valuesOf(Array(found.flags)), valuesOf(table.find("touches_border")->values));
      EXPECT_THAT(found.count, testing::AllOf(testing::Gt(0), testing::Lt(objects.count)));
    }
  }
}

TEST_P(Regions, InterpolateAlongALine) {
  constexpr Shape shape{9, 8, 7};
  Doubles ramp;
  for (Index i = 0; i < voxelCount(shape); ++i) ramp.push_back(static_cast<double>(i));
  const Doubles values =
      executor().download(valuesAlong(executor(), {shape, array(ramp)}, {0, 1, 6}, {12, 4, 3}, 5));
  EXPECT_THAT(values, testing::ElementsAre(441, 396.75, 352.5, testing::IsNan(), testing::IsNan()));
}

}  // namespace
}  // namespace warplens::test
