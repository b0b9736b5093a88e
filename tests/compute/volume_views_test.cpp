#include <numeric>

#include "compute/display/reduced.hpp"
#include "compute/display/slice.hpp"
#include "compute/filter/filter.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class VolumeViews : public BackendTest {
 protected:
  [[nodiscard]] Doubles shown(const Volume& whole, const Volume& prepared, SlicePlane plane, Index position,
                              Projection projection = Projection::none) const {
    return valuesOn(executor(), makeCut(executor(), prepared, plane, position, projection), whole, prepared);
  }

  [[nodiscard]] PaintedSlice painted(const Overlay& overlay) const {
    return paintsOn(executor(), makeCut(executor(), overlay.volume, {0, 1}, 0, Projection::none), overlay);
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(VolumeViews);

TEST_P(VolumeViews, CutTrueValuesWithThePreparedOnesInTheirBox) {
  Flags values(24);
  std::iota(values.begin(), values.end(), 0);
  const Volume volume{{2, 3, 4}, array(values, {.intercept = 100})};
  EXPECT_THAT(shown(volume, volume, {0, 1}, 3), ElementsAre(118, 119, 120, 121, 122, 123));
  EXPECT_THAT(shown(volume, volume, {2, 0}, 1), ElementsAre(102, 108, 114, 120, 103, 109, 115, 121));
  EXPECT_THAT(errorOf([&] { return shown(volume, volume, {1, 2}, 2); }), mentions("outside"));

  const Volume part = crop(executor(), volume, {{1, 0, 2}, {1, 2, 2}}).withValues(array(Doubles{1, 8, 3, 4}));
  EXPECT_THAT(shown(volume, part, {0, 1}, 3), ElementsAre(118, 3, 120, 4, 122, 123));
  EXPECT_THAT(shown(volume, part, {0, 1}, 0, Projection::maximum), ElementsAre(100, 3, 102, 8, 104, 105));
}

TEST_P(VolumeViews, ProjectTheExtremeValueAlongEachAxis) {
  constexpr Shape shape{7, 5, 6};
  std::vector<float> stored = uniformReals<float>(voxelCount(shape), -1, 1, 1);
  stored[0] = stored[50] = std::numeric_limits<float>::quiet_NaN();
  const Doubles values = hostValues(hostArray(stored, {-2, 0}));
  const Volume volume{shape, array(stored, {-2, 0})};
  for (const SlicePlane plane : {SlicePlane{0, 1}, {2, 0}, {1, 2}}) {
    Doubles most(shape.at(plane.across) * shape.at(plane.up), -infinity);
    Doubles least(most.size(), infinity);
    for (Index voxel = 0; voxel < std::ssize(values); ++voxel) {
      const Shape at = indicesOf(voxel, shape);
      const Index pixel = at.at(plane.up) * shape.at(plane.across) + at.at(plane.across);
      most[pixel] = std::fmax(most[pixel], values[voxel]);
      least[pixel] = std::fmin(least[pixel], values[voxel]);
    }
    EXPECT_EQ(shown(volume, volume, plane, 0, Projection::maximum), most);
    EXPECT_EQ(shown(volume, volume, plane, 0, Projection::minimum), least);
  }
}

TEST_P(VolumeViews, TellEveryClassOfVoxelApart) {
  const Volume volume{{7, 3, 1}, array(Flags{2, 1, 1, 0, 1, 0, 2, 1, 0, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0})};
  const Segmentation found = hysteresis(
      executor(), volume, {.low = 0.5, .high = 1.5, .cleanUp = {.minVoxels = 2, .fillHoles = true}});
  const std::vector<Paint> paints = painted({volume, found.masks}).paints;
  const auto classAt = [&](int voxel) { return static_cast<VoxelClass>(paints[voxel]); };
  using enum VoxelClass;
  EXPECT_THAT((std::array{classAt(0), classAt(1), classAt(3), classAt(4), classAt(6), classAt(8)}),
              ElementsAre(strong, weakKept, background, weakDropped, cleanedAway, filled));
}

TEST_P(VolumeViews, PaintObjectsByClusterAndSelectionAndFindThemAlongARay) {
  const Volume volume{{7, 1, 1}, array(Doubles{1, 0, 1, notANumber, 1, 0, 1})};
  const Labeling objects = labelComponents(
      executor(), toMask(executor(), volume.shape, {1, 0, 1, 0, 1, 0, 1}), Connectivity::faces);
  const Array clusters = array(Gappy<std::int32_t>{4, 0, std::nullopt, 1});
  const auto selected = executor().upload(Flags{1, 0, 1, 1});
  const Overlay overlay{
      volume, paintObjects(executor(), objects, objects.count, clusters.view(), {selected.data()}, {3})};
  EXPECT_THAT(painted(overlay),
              testing::FieldsAre(ElementsAre(2, 0, 5, 0, 4, 0, 2), ElementsAre(1, 0, 2, 0, 3, 0, 4)));
  EXPECT_EQ(firstHit(executor(), overlay, {{3, 0, 0}, {-1, 0.01, 0}}, {4, 5}), (Shape{4, 0, 0}));
  EXPECT_EQ(firstHit(executor(), overlay, {{30, 0, 0}, {1, 0, 0}}, {4, 5}), (Shape{2, 0, 0}));
  EXPECT_EQ(firstHit(executor(), overlay, {{3, 2, 0}, {1, 0, 0}}, {4, 5}), std::nullopt);
  EXPECT_THAT(painted({volume, findPhases(executor(), volume.values, {.k = 2})}).paints,
              ElementsAre(2, 1, 2, 0, 2, 1, 2));
}

TEST_P(VolumeViews, ReduceToABoundedCopyThatKeepsALoneVoxelInSight) {
  constexpr Shape shape{41, 40, 10};
  Flags values(voxelCount(shape), 50);
  values[voxelOf({9, 22, 7}, shape)] = 210;
  const Volume volume{shape, array(values), {.spacing = {1, 1, 4}}};
  const CellLayout cells = chooseCells(volume, 1100);
  EXPECT_THAT(cells.step, ElementsAre(4, 4, 1));
  EXPECT_THAT(cells.shape, ElementsAre(11, 10, 10));
  const Index lone = voxelOf({2, 5, 7}, cells.shape);
  std::vector<float> means(1100, 20);
  means[lone] = 25;
  EXPECT_EQ(reduceValues(executor(), volume, cells, 10, 0.5), means);

  const Overlay overlay{volume, hysteresis(executor(), volume, {100, 100}).masks};
  const Opacities opacities{0, 255};
  Flags paints(1100);
  paints[lone] = 1;
  const CellPaints painted = reducePaints(executor(), overlay, cells, opacities, false);
  EXPECT_EQ(painted.paints, paints);
  EXPECT_EQ(painted.opacities[lone], 64);
  EXPECT_EQ(painted.opacities[lone + 1], 0);
  EXPECT_EQ(reducePaints(executor(), overlay, cells, opacities, true).opacities[lone], 255);
}

}  // namespace
}  // namespace warplens::test
