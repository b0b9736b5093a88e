#include <ctime>
#include <format>

#include "tests/io/image_file_test.hpp"

namespace warplens::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::FieldsAre;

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

MATCHER_P2(hasVoxelsOf, sizes, unit, "") {
  *result_listener << formatSpacing(arg.geometry);
  return arg.geometry.unit == unit &&
         testing::Value(arg.geometry.spacing, testing::Pointwise(DoubleNear(1e-9), sizes));
}

TEST_F(ImageFile, ConvertsEveryUnitOfAVoxelsSize) {
  const auto described = [&](const std::string& lines, int unit = RESUNIT_NONE) {
    writePages("a.tif", {0, 100}, {.description = "ImageJ=1.53\nimages=2\n" + lines, .resolutionUnit = unit});
    return volumeIn("a.tif");
  };
  for (const std::string micrometre : {"\u00B5m", "\u03BCm", "\xB5m", "micron"}) {
    EXPECT_THAT(described("unit=" + micrometre + "\nspacing=500\nzunit=nm\n"),
                hasVoxelsOf(Doubles{0.25, 0.1, 0.5}, "um"));
  }
  EXPECT_THAT(described("unit=nm\nzunit=\u00C5\nspacing=30\n"), hasVoxelsOf(Doubles{0.25, 0.1, 3}, "nm"));
  EXPECT_THAT(described("unit=um\nyunit=mm\nspacing=2\n"), hasVoxelsOf(Doubles{0.25, 100, 2}, "um"));
  EXPECT_THAT(described("unit=um\nspacing=2\n", RESUNIT_CENTIMETER),
              hasVoxelsOf(Doubles{2500, 1000, 2}, "um"));
  EXPECT_THAT(described("axes=X,Y,Z\nscales=2,3,400\nunits=um,um,nm\n"),
              hasVoxelsOf(Doubles{2, 3, 0.4}, "um"));
}

TEST_F(ImageFile, TakesAPixelsWidthForAnUnknownStepAndSaysSo) {
  for (const char* description : {"", "ImageJ=1.53\nimages=2\nspacing=2\n"}) {
    writePages("a.tif", {0, 100}, {.description = description, .resolutionUnit = RESUNIT_CENTIMETER});
    EXPECT_THAT(volumeIn("a.tif"), hasVoxelsOf(Doubles{0.25, 0.1, 0.25}, "cm"));
    EXPECT_THAT(open("a.tif").notes, ElementsAre(FieldsAre(mentions("width of a pixel"), "spacing")));
  }
}

TEST_F(ImageFile, FindsEachPlaneWhereTheDescriptionPutsIt) {
  writePages("a.tif", {0, 100, 1000, 1100},
             {.description = "ImageJ=1.53\nimages=4\nchannels=2\nslices=2\norder=zct\n"});
  EXPECT_THAT(volumeIn("a.tif", {.channel = 1}), isStairsFrom(1000));

  writePages("a.tif", {1100, 0, 1000, 100},
             {.description = R"(<OME><Image><Pixels DimensionOrder="XYZCT" SizeZ="2" SizeC="2" SizeT="1">
                 <TiffData IFD="1"/><TiffData IFD="3" FirstZ="1"/><TiffData IFD="2" FirstC="1"/>
                 <TiffData IFD="0" FirstZ="1" FirstC="1"/></Pixels></Image></OME>)"});
  EXPECT_THAT(volumeIn("a.tif", {.channel = 0}), isStairsFrom(0));
  EXPECT_THAT(volumeIn("a.tif", {.channel = 1}), isStairsFrom(1000));
}

TEST_F(ImageFile, NamesEachChannel) {
  const auto namesWith = [&](const std::string& channels) {
    writePages(
        "a.tif", {0, 1000, 2000},
        {.description = R"(<OME><Pixels DimensionOrder="XYCZT" SizeC="3">)" + channels + "</Pixels></OME>"});
    return open("a.tif", {.channel = 1}).channels;
  };
  EXPECT_EQ(namesWith(R"(<Channel Name="DAPI"/><Channel/><Channel Name="DAPI"/>)"),
            (Texts{"DAPI", "Channel 1", "DAPI (2)"}));
  EXPECT_EQ(namesWith(""), (Texts{"Channel 0", "Channel 1", "Channel 2"}));
  EXPECT_EQ(open("a.tif", {.channel = 2}).channel, 2);

  writePages("a.tif", {0, 100}, {.samples = 3});
  EXPECT_EQ(open("a.tif", {.channel = 0}).channels, (Texts{"Red", "Green", "Blue"}));
  writePages("a.tif", {0, 100, 1000, 1100}, {.description = "ImageJ=1.53\nslices=2\nframes=2\n"});
  EXPECT_EQ(open("a.tif", {.frame = 1}).channels, Texts());
}

TEST_F(ImageFile, GivesEachOfSeveralImagesItsOwnVoxelSize) {
  const auto image = [](int slices, int size) {
    return std::format(R"(<Image><Pixels DimensionOrder="XYZCT" SizeZ="{0}" PhysicalSizeX="{1}" )"
                       R"(PhysicalSizeY="{1}" PhysicalSizeZ="{1}"/></Image>)",
                       slices, size);
  };
  writePages("a.tif", {0, 100, 1000, 1100}, {.description = "<OME>" + image(2, 1) + image(2, 7) + "</OME>"});
  for (const io::ReadOptions& second : {io::ReadOptions{.series = "1"}, {.frame = 1}}) {
    EXPECT_THAT(volumeIn("a.tif", second),
                testing::AllOf(isStairsFrom(1000), hasVoxelsOf(Doubles{7, 7, 7}, "um")));
  }

  writePages("a.tif", {500, 0, 100}, {.description = "<OME>" + image(1, 1) + image(2, 7) + "</OME>"});
  EXPECT_THAT(refusalOf("a.tif"), mentions("[series]", "1 slice", "2 slices"));
  EXPECT_THAT(volumeIn("a.tif", {.series = "1"}), isStairsFrom(0));
}

TEST_F(ImageFile, PutsEachFileOfAnOmeSetInItsPlace) {
  std::string runs;
  for (int i = 0; i < 4; ++i) {
    runs += std::format(R"(<TiffData IFD="0" FirstZ="{}" FirstC="{}"><UUID FileName="{}.tif"/></TiffData>)",
                        i / 2, i % 2, i);
  }
  const std::string xml = R"(<OME><Image><Pixels DimensionOrder="XYCZT" SizeZ="2" SizeC="2">)"
                          R"(<Channel Name="DAPI"/><Channel Name="GFP"/>)" +
                          runs + "</Pixels></Image></OME>";
  for (int i = 0; i < 4; ++i)
    writePages(std::format("{}.tif", i), {i / 2 * 100 + i % 2 * 1000}, {.description = xml});
  EXPECT_THAT(refusalOf(""), mentions("[channel]"));
  EXPECT_THAT(volumeIn("", {.channel = 1}), isStairsFrom(1000));
  EXPECT_EQ(open("", {.channel = 1}).channels, (Texts{"DAPI", "GFP"}));
  EXPECT_THAT(open("1.tif").notes, testing::Contains(FieldsAre(mentions("set of files", "channel 1"), "")));
  remove(folder / "3.tif");
  EXPECT_THAT(refusalOf(""), mentions("some are missing"));
}

TEST_F(ImageFile, AsksBeforeStackingSlicesOfTwoPixelSizes) {
  writePages("1.tif", {0}, {.description = "ImageJ=1.53\nunit=um\n"});
  writePages("2.tif", {100}, {.description = "ImageJ=1.53\nunit=nm\n"});
  EXPECT_THAT(refusalOf(""), mentions("[spacing]", "0.25 nm", "0.25 um"));
  EXPECT_THAT(volumeIn("", {.spacing = Vector3{1, 1, 1}}), isStairsFrom(0));
}

TEST_F(ImageFile, HeedsTheAxesAndTheVoxelSizeThatTifffileNames) {
  writePages("a.tif", {0, 100}, {.description = R"({"shape": [2, 3, 5], "axes": "YXC"})"});
  EXPECT_THAT(hostValues(volumeIn("a.tif", {.channel = 1}).values), ElementsAre(1, 11, 21, 101, 111, 121));
  writePages("a.tif", {0, 1000, 100, 1100}, {.description = R"({"shape": [2, 2, 3, 5], "axes": "TCYX"})"});
  EXPECT_THAT(volumeIn("a.tif", {.channel = 1}), isStairsFrom(1000));
  writePages("a.tif", {0, 1000, 100, 1100},
             {.description = R"({"shape": [2, 2, 3, 5], "axes": "ZCYX", "gain": NaN})"});
  EXPECT_THAT(volumeIn("a.tif", {.channel = 1}), isStairsFrom(1000));
  writePages("a.tif", {0, 100}, {.description = R"({"shape": [2, 3, 5], "unit": "um", "spacing": 2})"});
  EXPECT_THAT(volumeIn("a.tif"), hasVoxelsOf(Doubles{0.25, 0.1, 2}, "um"));
}

TEST_F(ImageFile, SaysWhenItTakesTimesForSlices) {
  writePages("a.tif", {0, 100}, {.description = "ImageJ=1.53\nimages=2\nframes=2\n"});
  EXPECT_THAT(open("a.tif").notes, ElementsAre(FieldsAre(mentions("2 times", "along z"), "")));
}

TEST_F(ImageFile, WritesAScaledScanInATypeThatImageJOpens) {
  const Volume back = roundTrip("a.tif", Volume{stairShape, hostArray(stairs<short>(), {.slope = 0.25})});
  EXPECT_EQ(back.values.type(), ScalarType::float32);
  EXPECT_EQ(hostValues(back.values).back(), 31);
}

TEST_F(ImageFile, TakesTimeInProportionToItsPages) {
  const auto secondsFor = [&](int pages) {
    writePages("a.tif", std::vector<int>(pages));
    const std::clock_t start = std::clock();
    EXPECT_EQ(volumeIn("a.tif").shape[2], pages);
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  };
  const double few = secondsFor(300);
  // The square would take a hundred times as long. Each thread walks the pages once more.
  EXPECT_LT(secondsFor(3000), 30 * few + 0.5);
}

}  // namespace
}  // namespace warplens::test
