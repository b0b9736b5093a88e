#include "widgets/volume/slice_layout.hpp"

#include <gmock/gmock.h>

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(SliceLayout, FindsTheAnatomicalPlanesOfATiltedSagittalScan) {
  // Its x runs to the front, y down and z to the patient's left.
  const Geometry geometry{.direction = {{{0, -0.96, 0.28}, {0, -0.28, -0.96}, {1, 0, 0}}},
                          .anatomical = true};
  EXPECT_THAT(
      widgets::layOutSlices(geometry),
      ElementsAre(FieldsAre("Axial", FieldsAre(2, 0), false, false, ElementsAre("R", "L", "A", "P")),
                  FieldsAre("Coronal", FieldsAre(2, 1), false, true, ElementsAre("R", "L", "S", "I")),
                  FieldsAre("Sagittal", FieldsAre(0, 1), true, true, ElementsAre("A", "P", "S", "I"))));
}

TEST(SliceLayout, NamesBothDirectionsThatAnObliqueEdgeLiesBetween) {
  // Turned 37 degrees about the long axis, and flipped: x runs to the patient's right and a little to the
  // front.
  const Geometry geometry{.direction = {{{-0.8, -0.6, 0}, {-0.6, 0.8, 0}, {0, 0, 1}}}, .anatomical = true};
  EXPECT_THAT(widgets::layOutSlices(geometry)[0],
              FieldsAre("Axial", FieldsAre(0, 1), true, true, ElementsAre("RA", "LP", "AL", "PR")));
}

TEST(SliceLayout, ClaimsNoOrientationThatTheFileDoesNotGive) {
  for (const widgets::SliceLayout& layout : widgets::layOutSlices({}))
    EXPECT_THAT(layout.letters, testing::Each(""));
}

}  // namespace
}  // namespace warplens::test
