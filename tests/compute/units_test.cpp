#include "base/units.hpp"

#include <gtest/gtest.h>

namespace warplens::test {
namespace {

TEST(Units, FitTheAmount) {
  EXPECT_EQ(formatMeasure(862'780'025, "um", 3), "0.8628 mm³");
  EXPECT_EQ(formatMeasure(2500, "um", 3), "2,500 µm³");
  EXPECT_EQ(formatMeasure(0.0195, "mm"), "19.5 µm");
  EXPECT_EQ(formatMeasure(3e6, "mm", 3), "3,000 cm³");
  EXPECT_EQ(formatMeasure(0, "mm", 2), "0 mm²");
  EXPECT_EQ(formatMeasure(2e7, "in", 3), "20,000,000 in³");
  EXPECT_EQ(formatMeasure(12, "voxels", 3), "12 voxels");
}

}  // namespace
}  // namespace warplens::test
