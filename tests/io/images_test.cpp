#include <png.h>
#include <tiffio.h>

#include <format>

#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

struct TiffStyle {
  const char* mode = "w";
  int compression = COMPRESSION_NONE;
  bool tiled = false;
  int samples = 1;
  bool planesApart = false;
  std::string description;
  std::uint32_t width = stairShape[0];
};

class ImageFile : public FileTest {
 protected:
  /// A page of stairs for each base.
  void writePages(std::string_view name, const std::vector<int>& bases, const TiffStyle& style = {}) const {
    const std::unique_ptr<TIFF, void (*)(TIFF*)> file(TIFFOpen((folder / name).c_str(), style.mode),
                                                      TIFFClose);
    if (!style.description.empty())
      TIFFSetField(file.get(), TIFFTAG_IMAGEDESCRIPTION, style.description.c_str());
    for (const int base : bases) writePage(file.get(), base, style);
  }

  void writePng(std::string_view name, int base) const {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = stairShape[0],
                    .height = stairShape[1],
                    .format = PNG_FORMAT_LINEAR_Y};
    png_image_write_to_file(&image, (folder / name).c_str(), 0, stairs<std::uint16_t>(base).data(), 0,
                            nullptr);
  }

 private:
  static void writePage(TIFF* tiff, int base, const TiffStyle& style) {
    for (const auto& [tag, value] : std::map<int, int>{
             {TIFFTAG_IMAGEWIDTH, style.width},
             {TIFFTAG_IMAGELENGTH, 3},
             {TIFFTAG_BITSPERSAMPLE, 16},
             {TIFFTAG_SAMPLESPERPIXEL, style.samples},
             {TIFFTAG_COMPRESSION, style.compression},
             {TIFFTAG_PHOTOMETRIC, style.samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK},
             {TIFFTAG_PLANARCONFIG, style.planesApart ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG}})
      TIFFSetField(tiff, tag, value);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 4.0);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 10.0);
    TIFFSetField(tiff, style.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, style.tiled ? 16 : 2);
    if (style.tiled) {
      TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
      std::array<std::uint16_t, 256> tile{};
      for (Index y = 0; y < 3; ++y)
        std::ranges::copy_n(stairs<std::uint16_t>(base).begin() + 5 * y, 5, &tile.at(16 * y));
      TIFFWriteEncodedTile(tiff, 0, tile.data(), sizeof(tile));
    }
    const int together = style.planesApart ? 1 : style.samples;
    for (int sample = 0; sample < style.samples && !style.tiled; sample += together) {
      auto pixels = stairs<std::uint16_t>(base + 1000 * sample, together);
      for (Index y = 0; y < 3; ++y) {
        TIFFWriteScanline(tiff, &pixels[5 * y * together], static_cast<std::uint32_t>(y),
                          static_cast<std::uint16_t>(sample));
      }
    }
    TIFFWriteDirectory(tiff);
  }
};

TEST_F(ImageFile, ReadsTiffPagesHoweverTheyAreStored) {
  for (const TiffStyle& style :
       {TiffStyle{}, {"wb"}, {"w8", COMPRESSION_LZW}, {"w8b", COMPRESSION_ZSTD, true}}) {
    writePages("a.tif", {0, 100}, style);
    EXPECT_THAT(volumeIn("a.tif"), isStairsFrom(0)) << style.mode;
    EXPECT_EQ(volumeIn("a.tif").geometry, Geometry{});
  }
  for (const bool apart : {false, true}) {
    writePages("a.tif", {0, 100}, {.samples = 3, .planesApart = apart});
    EXPECT_THAT(refusalOf("a.tif"), mentions("[channel]"));
    EXPECT_THAT(volumeIn("a.tif", {.channel = 1}), isStairsFrom(1000));
  }
}

TEST_F(ImageFile, HeedsWhatImageJOmeAndTifffileSayOfThePages) {
  writePages(
      "a.tif", {0, 1000, 100, 1100},
      {.description =
           "ImageJ=1.53\nimages=4\nchannels=2\nslices=2\nunit=\\u00B5m\nspacing=2.5\ncf=0\nc0=-5\nc1=1\n"});
  EXPECT_THAT(volumeIn("a.tif", {.channel = 1}), isStairsFrom(995));
  EXPECT_EQ(volumeIn("a.tif", {.channel = 1}).geometry, (Geometry{{0.25, 0.1, 2.5}, "um"}));

  writePages(
      "a.tif", {0, 100, 1000, 1100},
      {.description = R"(<OME><Pixels DimensionOrder="XYZCT" PhysicalSizeX="0.5" PhysicalSizeY="1" )"
                      R"(PhysicalSizeZ="3000" PhysicalSizeZUnit="nm" SizeZ="2" SizeC="2" SizeT="1">)"});
  EXPECT_THAT(volumeIn("a.tif", {.channel = 1}), isStairsFrom(1000));
  EXPECT_EQ(volumeIn("a.tif", {.channel = 1}).geometry, (Geometry{{0.5, 1, 3}, "um"}));

  writePages("a.tif", {0, 100, 1000, 1100}, {.description = R"({"shape": [2, 2, 3, 5]})"});
  EXPECT_THAT(volumeIn("a.tif", {.frame = 1}), isStairsFrom(1000));
}

TEST_F(ImageFile, ReadsAnImageJStackWithOneDirectory) {
  const std::string description = "ImageJ=1.53\nimages=2\n";
  std::string file = "II*" + std::string(1, 0) + bytesOf<int>({8}) + bytesOf<short>({7});
  constexpr int end = 8 + 2 + 7 * 12 + 4;
  const int length = static_cast<int>(description.size()) + 1;
  for (const auto [tag, value] : {std::pair<short, int>{256, 5},
                                  {257, 3},
                                  {258, 16},
                                  {262, 1},
                                  {270, end},
                                  {273, end + length},
                                  {279, 30}}) {
    file += bytesOf<short>({tag, tag == 270 ? short{2} : short{4}}) +
            bytesOf<int>({tag == 270 ? length : 1, value});
  }
  file += bytesOf<int>({0}) + description + '\0' + bytesOf(stairs<short>());
  folder.write("a.tif", file);
  EXPECT_THAT(volumeIn("a.tif"), isStairsFrom(0));
  EXPECT_THAT(refusal("a.tif", file.substr(0, file.size() - 1)), mentions("cut short"));
}

TEST_F(ImageFile, WritesEveryTypeAsTiffWithItsVoxelSize) {
  forEachScalarType([&]<class T>(T) {
    const Volume volume{stairShape, hostArray(anyValues<T>(30, 1)), {{0.7199, 0.03, 2}, "um"}};
    const Volume back = roundTrip("a.tif", volume);
    EXPECT_EQ(back.values.type(), volume.values.type());
    EXPECT_EQ(hostValues(back.values), hostValues(volume.values));
    EXPECT_EQ(back.geometry, volume.geometry);
  });
}

TEST_F(ImageFile, RefusesATiffThatEndsAtAnyPage) {
  writePages("whole.tif", {0, 100, 200});
  const std::string whole = folder.read("whole.tif");
  for (std::size_t length = 1; length < whole.size() - 40; ++length)
    EXPECT_THAT(refusal("a.tif", whole.substr(0, length)), mentions("a.tif", "cut short")) << length;
}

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
