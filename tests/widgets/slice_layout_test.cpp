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
  EXPECT_THAT(widgets::layOutSlices(geometry),
              ElementsAre(FieldsAre("Axial", FieldsAre(2, 0), false, false, "RLAP"),
                          FieldsAre("Coronal", FieldsAre(2, 1), false, true, "RLSI"),
                          FieldsAre("Sagittal", FieldsAre(0, 1), true, true, "APSI")));
}

TEST(SliceLayout, ClaimsNoOrientationThatTheFileDoesNotGive) {
  for (const widgets::SliceLayout& layout : widgets::layOutSlices({})) EXPECT_EQ(layout.letters, "");
}

}  // namespace
}  // namespace warplens::test
