#include <numbers>

#include "compute/components/ellipsoid.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/measure.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using measuring::dot;
using std::numbers::pi;
using testing::DoubleNear;
using testing::ElementsAre;

class ObjectShapes : public BackendTest {
 protected:
  using Columns = std::map<std::string, Doubles>;

  [[nodiscard]] Columns measure(const Shape& shape, const Indices& numbers, const Geometry& geometry = {},
                                const std::optional<Mask>& within = {}) const {
    const Volume labels{shape, array(numbers), geometry};
    Columns columns;
    for (const Column& column :
         measureObjects(executor(), labels, labelingOf(executor(), labels), within).columns)
      columns[column.name] = valuesOf(column.values);
    return columns;
  }

  /// `numberAt` is given each voxel's offset in the world from a point near the middle.
  [[nodiscard]] Columns draw(const Shape& shape, const Vector3& spacing,
                             const std::function<Index(const Vector3&)>& numberAt) const {
    Indices numbers(voxelCount(shape));
    for (Index voxel = 0; voxel < std::ssize(numbers); ++voxel) {
      Vector3 offset = toVector(indicesOf(voxel, shape));
      for (int axis = 0; axis < 3; ++axis) {
        const double middle = static_cast<double>(shape.at(axis) - 1) * 0.493;
        offset.at(axis) = (offset.at(axis) - middle) * spacing.at(axis);
      }
      numbers[voxel] = numberAt(offset);
    }
    return measure(shape, numbers, {.spacing = spacing});
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ObjectShapes);

TEST_P(ObjectShapes, GiveABallItsAreaOnAnyVoxels) {
  for (const Vector3& spacing : {Vector3{1, 1, 1}, {1, 1, 2}, {3, 1, 1}, {1, 1.5, 2.5}, {1, 1, 4}}) {
    for (const double radius : {8.0, 11.3, 19.0}) {
      auto ball =
          draw({42, 42, 42}, spacing, [&](const Vector3& at) { return dot(at, at) <= radius * radius; });
      EXPECT_NEAR(ball["surface_area"][0] / (4 * pi * radius * radius), 1, 0.03)
          << radius << " on " << testing::PrintToString(spacing);
      EXPECT_THAT(ball["sphericity"], ElementsAre(DoubleNear(0.985, 0.0151)));
    }
  }
}

TEST_P(ObjectShapes, CountTheFaceBetweenTwoForBoth) {
  const Vector3 normal{0.48, 0.6, 0.64};
  for (const Vector3& spacing : {Vector3{1, 1, 1}, {1, 1, 3}}) {
    auto halves = draw({52, 52, 52}, spacing, [&](const Vector3& at) {
      return dot(at, at) > 24 * 24 ? 0 : 1 + Index{dot(at, normal) > 0};
    });
    for (const double area : halves["surface_area"]) EXPECT_NEAR(area / (3 * pi * 24 * 24), 1, 0.03);
  }
}

TEST_P(ObjectShapes, GiveAnEllipsoidItsAxesAndTheirDirection) {
  const measuring::Matrix3 axes{{{-0.48, -0.64, 0.6}, {0.8, -0.6, 0}, {0.36, 0.48, 0.8}}};
  auto egg = draw({70, 50, 30}, {0.5, 1, 1.5}, [&](const Vector3& at) {
    return std::hypot(dot(at, axes[0]) / 22, dot(at, axes[1]) / 12, dot(at, axes[2]) / 7) <= 1;
  });
  EXPECT_NEAR(egg["axis_1"][0], 44, 0.2);
  EXPECT_NEAR(egg["axis_2"][0], 24, 0.2);
  EXPECT_NEAR(egg["axis_3"][0], 14, 0.2);
  EXPECT_NEAR(egg["azimuth"][0], std::atan2(-0.64, -0.48) * 180 / pi, 0.5);
  EXPECT_NEAR(egg["elevation"][0], std::asin(0.6) * 180 / pi, 0.5);
}

TEST_P(ObjectShapes, AreThoseOfAFigureOnASingleSlice) {
  auto disc = draw({50, 1, 30}, {1, 7, 2}, [](const Vector3& at) { return dot(at, at) <= 20 * 20; });
  EXPECT_NEAR(disc["surface_area"][0] / (2 * pi * 20 * 7), 1, 0.02);
  EXPECT_NEAR(disc["sphericity"][0], 1, 0.02);
  auto oval = draw({70, 70, 1}, {1, 1, 1}, [](const Vector3& at) {
    return std::hypot((0.8 * at[1] - 0.6 * at[0]) / 30, (0.8 * at[0] + 0.6 * at[1]) / 10) <= 1;
  });
  EXPECT_THAT((std::array{oval["axis_1"][0], oval["axis_2"][0], oval["axis_3"][0], oval["elevation"][0]}),
              ElementsAre(DoubleNear(60, 0.4), DoubleNear(20, 0.4), 0, 0));
  EXPECT_NEAR(oval["azimuth"][0], std::atan2(0.8, -0.6) * 180 / pi, 0.5);
  EXPECT_NEAR(oval["surface_area"][0], 133.65, 3);
}

TEST_P(ObjectShapes, AreAllNumbersForOneVoxel) {
  for (const Shape& shape : {Shape{1, 1, 1}, {2, 2, 2}}) {
    Indices numbers(voxelCount(shape));
    numbers[0] = 1;
    auto speck = measure(shape, numbers);
    for (const auto& [name, cells] : speck) EXPECT_TRUE(std::isfinite(cells.at(0))) << name;
    EXPECT_THAT(
        (std::array{speck["sphericity"][0], speck["axis_1"][0], speck["feret"][0], speck["spans_x"][0]}),
        ElementsAre(1, 0, 0, 0));
  }
}

/// The greatest squared distance between two points, and the mean one.
std::pair<double, double> comparePairs(const std::vector<Vector3>& points) {
  double most = 0;
  double sum = 0;
  for (const Vector3& a : points) {
    for (const Vector3& b : points) {
      const Vector3 gap{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
      most = std::max(most, dot(gap, gap));
      sum += dot(gap, gap);
    }
  }
  return {most, sum / std::pow(points.size(), 2)};
}

TEST_P(ObjectShapes, AreAsWideAsAllPairsOfVoxelsSay) {
  const Geometry sheared{.spacing = {0.7, 1, 2.2}, .direction = {{{0, -1, 0}, {1, 0, 0}, {0, 0.6, 0.8}}}};
  for (const Shape& shape : {Shape{150, 1, 1}, {65, 5, 4}, {1, 20, 20}, {70, 40, 1}, {21, 17, 13}}) {
    for (const Index count : {1, 3, 8, 60}) {
      const Indices numbers = uniformIntegers<Index>(voxelCount(shape), 0, count, count);
      auto columns = measure(shape, numbers, sheared);
      std::map<double, std::vector<Vector3>> points;
      for (Index voxel = 0; voxel < std::ssize(numbers); ++voxel) {
        points[static_cast<double>(numbers[voxel])].push_back(
            sheared.affine()(toVector(indicesOf(voxel, shape))));
      }
      for (std::size_t row = 0; row < columns["label"].size(); ++row) {
        const std::vector<Vector3>& own = points[columns["label"][row]];
        const auto [most, mean] = comparePairs(own);
        EXPECT_NEAR(columns["feret"][row], std::sqrt(most),
                    std::sqrt(most) * (own.size() > 512 ? 0.01 : 1e-6));
        const Vector3 axes{columns["axis_1"][row], columns["axis_2"][row], columns["axis_3"][row]};
        EXPECT_NEAR(dot(axes, axes), mean * (std::ranges::min(shape) == 1 ? 8 : 10), mean * 1e-8);
      }
    }
  }
}

TEST_P(ObjectShapes, HaveTheSameAreaAmongOthersAsAlone) {
  for (const Shape& shape : awkwardShapes) {
    const Indices numbers = uniformIntegers<Index>(voxelCount(shape), 1, 3, 5);
    const Geometry geometry{.spacing = {1, 2, 6}};
    // With a margin, no line can run out of one row and into the next.
    Shape wider = shape;
    for (Index& size : wider) size += size > 1 ? 5 : 0;
    const Index lowest = std::ranges::min(numbers);
    Indices alone(voxelCount(wider));
    for (Index voxel = 0; voxel < std::ssize(numbers); ++voxel)
      alone[voxelOf(indicesOf(voxel, shape), wider)] = Index{numbers[voxel] == lowest};
    EXPECT_EQ(measure(shape, numbers, geometry)["surface_area"][0],
              measure(wider, alone, geometry)["surface_area"][0])
        << formatShape(shape);
  }
}

TEST_P(ObjectShapes, TouchAndSpanTheRegion) {
  constexpr Shape shape{70, 9, 8};
  const Box bounds{{3, 0, 2}, {64, 7, 5}};
  Flags region = randomFlags(shape, 0.97);
  Indices numbers = uniformIntegers<Index>(voxelCount(shape), 1, 400, 3);
  std::map<Index, Indices> voxels;
  for (Index voxel = 0; voxel < std::ssize(numbers); ++voxel) {
    if (!bounds.contains(indicesOf(voxel, shape))) region[voxel] = 0;
    numbers[voxel] = region[voxel] * (voxel % 2 == 0 ? numbers[voxel] : 400 + voxel % 4 * voxel % 997);
    voxels[numbers[voxel]].push_back(voxel);
  }
  auto columns = measure(shape, numbers, {}, toMask(executor(), shape, region));
  const auto touches = [&](Index voxel) {
    return liesOnBorder(voxel, shape) || std::ranges::any_of(neighboursOf(voxel, shape, Connectivity::faces),
                                                             [&](Index other) { return region[other] == 0; });
  };
  for (std::size_t row = 0; row < columns["label"].size(); ++row) {
    EXPECT_EQ(columns["touches_border"][row],
              std::ranges::any_of(voxels[static_cast<Index>(columns["label"][row])], touches));
    for (int axis = 0; axis < 3; ++axis) {
      const auto cell = [&](const std::string& name) {
        return static_cast<Index>(columns[name + axisLetter(axis)][row]);
      };
      EXPECT_EQ(cell("spans_"),
                cell("first_") == bounds.first.at(axis) && cell("last_") == bounds.last(axis));
    }
  }
  EXPECT_THAT(columns["spans_z"], testing::IsSupersetOf({0.0, 1.0}));
  EXPECT_THAT(columns["touches_border"], testing::IsSupersetOf({0.0, 1.0}));
  EXPECT_THAT(measure({3, 2, 1}, {1, 1, 1, 0, 2, 2})["spans_x"], ElementsAre(1, 0));
}

}  // namespace
}  // namespace warplens::test
