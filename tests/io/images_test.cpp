// Folders of slices.
#include <format>

#include "tests/io/image_file_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST_F(ImageFile, StacksAFoldersSlicesInNaturalOrder) {
  folder.write("notes.txt", "x");
  folder.write("._s9.png", "x");
  writePng("s9.png", 0);
  writePng("S10.png", 100);
  EXPECT_THAT(volumeIn(""), isStairsFrom(0));
  EXPECT_THAT(open("").notes, testing::IsEmpty());
  EXPECT_THAT(open("s9.png").notes, ElementsAre(FieldsAre(mentions("open its folder"), "")));

  writePages("mask_0999.tif", {1000});
  EXPECT_THAT(open("").notes, ElementsAre(FieldsAre(mentions("mask_0999.tif"), "")));
  writePages("mask_1000.tif", {1100});
  EXPECT_THAT(refusalOf(""), mentions("[series]", "mask_#.tif", "s#.png"));
  EXPECT_THAT(volumeIn("", {.series = "mask_#.tif"}), isStairsFrom(1000));
}

TEST_F(ImageFile, KeepsTheChannelsOfAFolderApart) {
  for (const int channel : {0, 1, 2}) {
    for (const int z : {0, 1}) writePng(std::format("a_z{}_c{}.png", z, channel), 1000 * channel + 100 * z);
  }
  EXPECT_THAT(refusalOf(""), mentions("[series]", "a_z#_c0.png", "a_z#_c2.png"));
  EXPECT_THAT(volumeIn("", {.series = "a_z#_c1.png"}), isStairsFrom(1000));
  EXPECT_THAT(open("", {.series = "a_z#_c1.png"}).notes, testing::IsEmpty());
}

TEST_F(ImageFile, NamesTheSliceThatIsMissingOddOrDamaged) {
  for (const char* name : {"s1.tif", "s2.tif", "s4.tif"}) writePages(name, {0});
  EXPECT_THAT(open("").notes, ElementsAre(FieldsAre(mentions("s2.tif", "s4.tif", "missing"), "")));
  writePages("s0.tif", {0}, {.width = 4});
  EXPECT_THAT(refusalOf(""), mentions("s0.tif is 4 × 3"));
  writePages("s0.tif", {0, 0});
  EXPECT_THAT(refusalOf(""), mentions("s0.tif", "2 pages"));
  folder.write("s0.tif", "II*");
  EXPECT_THAT(refusalOf(""), mentions("s0.tif", "damaged"));
}

}  // namespace
}  // namespace warplens::test
