#include <clocale>

#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

using VolumeFile = FileTest;

/// Turned and mirrored, so that no two axes can be confused.
Geometry oblique() {
  return {.spacing = {0.5, 0.25, 2},
          .unit = "mm",
          .origin = {-10, 20.5, 3},
          .direction = {{{0.6, 0.8, 0}, {-0.8, 0.6, 0}, {0, 0, -1}}},
          .anatomical = true};
}

TEST_F(VolumeFile, KeepsEveryTypeAndItsPlace) {
  forEachScalarType([&]<class T>(T) {
    const Volume volume{{4, 3, 2}, hostArray(anyValues<T>(24, 1)), oblique()};
    for (const char* name : {"out.nrrd", "out.nii", "out.nii.gz", "out.mha", "out.vti"}) {
      SCOPED_TRACE(name);
      const Volume back = roundTrip(name, volume);
      EXPECT_EQ(back.shape, volume.shape);
      EXPECT_EQ(back.values.type(), volume.values.type());
      EXPECT_EQ(hostValues(back.values), hostValues(volume.values));
      EXPECT_EQ(back.geometry.unit, std::string_view(name) == "out.vti" ? "voxels" : "mm");
      EXPECT_EQ(back.geometry.origin, oblique().origin);
      EXPECT_THAT(back.geometry.spacing, Pointwise(DoubleNear(1e-12), oblique().spacing));
      for (int axis = 0; axis < 3; ++axis) {
        EXPECT_THAT(back.geometry.direction.at(axis),
                    Pointwise(DoubleNear(1e-6), oblique().direction.at(axis)));
      }
    }
  });
}

TEST_F(VolumeFile, KeepsTrueValuesAndGapsAndInventsNoGeometry) {
  const Volume volume{{2, 1, 1}, hostArray(Doubles{3, notANumber}, {.slope = 0.5, .intercept = -1})};
  for (const char* name : {"out.nrrd", "out.nii", "out.npy", "out.mha", "out.tif", "out.vti"}) {
    const Volume back = roundTrip(name, volume);
    EXPECT_THAT(hostValues(back.values), ElementsAre(0.5, testing::IsNan())) << name;
    EXPECT_EQ(back.geometry, Geometry{}) << name;
  }
}

// The offsets are those of the NIfTI-1 standard, whose world points right, anterior and superior.
TEST_F(VolumeFile, ReadsAScaledNiftiWithoutWideningIt) {
  std::string header(352, '\0');
  put<int>(header, 0, {348});
  put<short>(header, 40, {3, 2, 1, 1});
  put<short>(header, 70, {2, 8});
  put<float>(header, 76, {1, 2, 3, 4});
  put<float>(header, 108, {352, 2.5, -10});
  put<char>(header, 123, {2});
  put<short>(header, 254, {1});
  put<float>(header, 280, {2, 0, 0, 7, 0, -3, 0, 8, 0, 0, 4, 9});
  header.replace(344, 3, "n+1");

  const auto volume = std::get<Volume>(read("scan.nii", header + "\x04\xFF").data);
  EXPECT_EQ(volume.values.type(), ScalarType::uint8);
  EXPECT_THAT(hostValues(volume.values), ElementsAre(0, 627.5));
  EXPECT_EQ(volume.geometry,
            (Geometry{{2, 3, 4}, "mm", {-7, -8, 9}, {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, true}));

  put<float>(header, 76, {1, 1, 1, 1});  // The affine wins over a spacing that was left behind.
  EXPECT_EQ(std::get<Volume>(read("scan.nii", header + "ab").data).geometry, volume.geometry);

  put<float>(header, 280, std::vector<float>(12));
  const io::Contents flat = read("scan.nii", header + "ab");
  EXPECT_EQ(std::get<Volume>(flat.data).geometry, Geometry{.unit = "mm"});
  EXPECT_THAT(flat.notes.at(0).text, mentions("orientation"));
}

TEST_F(VolumeFile, KeepsBothFormsOfANiftiAndTheirCodes) {
  std::string header(352, '\0');
  put<int>(header, 0, {348});
  put<short>(header, 40, {3, 4, 1, 1});
  put<short>(header, 70, {2, 8});
  put<float>(header, 76, {-1, 2, 3, 4});
  put<float>(header, 108, {352});
  put<short>(header, 252, {1, 4});
  put<float>(header, 256, {0, 1, 0, 50, 60, 70, 2, 0, 0, 7, 0, -3, 0, 8, 0, 0, 4, 9});
  header.replace(344, 3, "n+1");
  folder.write("scan.nii", header + "abcd");
  const auto rewritten = [&](const io::ReadOptions& options) {
    io::writeFile(executor, folder / "mask.nii", volumeIn("scan.nii", options));
    const std::string file = folder.read("mask.nii");
    return file.substr(76, 16) + file.substr(252, 76);
  };
  EXPECT_EQ(rewritten({}), header.substr(76, 16) + header.substr(252, 76));

  // A part moves by one voxel along x, which the qform has mirrored.
  put<float>(header, 268, {48});
  put<float>(header, 292, {9});
  EXPECT_EQ(rewritten({.ranges = {{{{1, 3}}, {}, {}}}}), header.substr(76, 16) + header.substr(252, 76));
}

TEST_F(VolumeFile, GivesAShearedNiftiNoQformToBeMisplacedBy) {
  const Geometry sheared{.direction = {{{1, 0, 0}, {0, 1, 0}, {0, 0.6, 0.8}}}, .anatomical = true};
  const Volume back = roundTrip("a.nii", Volume{stairShape, hostArray(stairs<short>()), sheared});
  EXPECT_THAT(back.geometry.direction[2], Pointwise(DoubleNear(1e-6), sheared.direction[2]));
  EXPECT_EQ(folder.read("a.nii").substr(252, 4), bytesOf<short>({0, 1}));
}

TEST_F(VolumeFile, TellsTheAxesOfAnNrrdByTheirKinds) {
  const std::vector<short> values = stairs<short>(0, 2);
  folder.write("a.nrrd",
               "NRRD0004\ntype: short\ndimension: 4\nsizes: 2 5 3 2\nkinds: time domain domain domain\n"
               "axis mins: 0 0 0 0\naxis maxs: 9 10 9 8\nendian: little\nencoding: raw\n\n" +
                   bytesOf(values));
  EXPECT_THAT(volumeIn("a.nrrd", {.frame = 1}), isStairsFrom(1000));
  EXPECT_THAT(volumeIn("a.nrrd", {.frame = 1}).geometry.spacing, ElementsAre(2, 3, 4));
}

TEST_F(VolumeFile, TellsTheAxesOfAnNrrdByTheirSpacings) {
  folder.write("a.nrrd",
               "NRRD0004\ntype: short\ndimension: 4\nsizes: 7 5 3 2\nspacings: nan 2 3 4\nendian: "
               "little\nencoding: raw\n\n" +
                   bytesOf(stairs<short>(0, 7)));
  EXPECT_THAT(volumeIn("a.nrrd", {.channel = 6}), isStairsFrom(6000));
}

TEST_F(VolumeFile, TurnsAnAxisOfAMetaImageWhoseSpacingIsNegative) {
  folder.write("a.mha",
               "NDims = 3\nDimSize = 1 1 2\nElementSpacing = 1 1 -2\nElementType = MET_UCHAR\n"
               "ElementDataFile = LOCAL\nab");
  EXPECT_THAT(volumeIn("a.mha").geometry.affine().steps[2], ElementsAre(0, 0, -2));
}

TEST_F(VolumeFile, ConvertsUnitsThatTheFormatLacksOrMixes) {
  const Geometry written =
      roundTrip("out.nii", Volume{{1, 1, 1}, hostArray(Doubles{1}), {.spacing = {0.5, 1, 2}, .unit = "cm"}})
          .geometry;
  EXPECT_EQ(written, (Geometry{.spacing = {5, 10, 20}, .unit = "mm"}));

  const auto mixed =
      std::get<Volume>(read("scan.nrrd",
                            "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 1 1 1\nspacings: 1 -2 3\n"
                            "axis mins: 10 0 1\nunits: \"mm\" \"mm\" \"cm\"\nencoding: raw\n\na")
                           .data);
  EXPECT_EQ(mixed.geometry,
            (Geometry{{1, 2, 30}, "mm", {10.5, -1, 25}, {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}}}));
}

TEST_F(VolumeFile, ReadsABigEndianNrrdWithItsDataBesideIt) {
  folder.write("scan.raw", "\x01\x02\xFF\xFE");
  const auto volume =
      std::get<Volume>(read("scan.nhdr",
                            "NRRD0004\ntype: short\ndimension: 3\nsizes: 1 2 1\nspacings: 0.5 1 2\n"
                            "endian: big\nencoding: raw\ndata file: scan.raw\n",
                            {.unit = "µm"})
                           .data);
  EXPECT_THAT(hostValues(volume.values), ElementsAre(258, -2));
  EXPECT_EQ(volume.geometry, (Geometry{.spacing = {0.5, 1, 2}, .unit = "µm"}));
}

TEST_F(VolumeFile, FindsTheVoxelsOfAnNrrdWhereItsHeaderSays) {
  const std::string header = "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 3 1 1\nencoding: raw\n";
  const std::string data = "a line\n..abc";
  const std::string detached = "data file: " + folder.write("voxels.raw", data).filename().string() + '\n';
  for (const char* skip : {"line skip: 1\nbyte skip: 2\n", "byte skip: 9\n", "byte skip: -1\n"}) {
    for (const std::string& ending : {'\n' + data, detached}) {
      const auto volume = std::get<Volume>(read("a.nrrd", std::string(header).append(skip) + ending).data);
      EXPECT_THAT(hostValues(volume.values), ElementsAre('a', 'b', 'c')) << skip << ending;
    }
  }
  EXPECT_THAT(refusal("a.nhdr", header + "byte skip: 10\n" + detached), mentions("cut short"));
}

TEST_F(VolumeFile, KeepsALargeVolumeInOrder) {
  const Volume volume{{1001, 703, 5}, hostArray(uniformReals<float>(Index{1001} * 703 * 5, 0, 1, 1))};
  for (const char* name : {"out.nrrd", "out.nii", "out.nii.gz", "out.npy", "out.mha", "out.tif", "out.vti"})
    EXPECT_TRUE(hostValues(roundTrip(name, volume).values) == hostValues(volume.values)) << name;
}

TEST_F(VolumeFile, RefusesAHeaderThatPromisesTooMuch) {
  const auto nrrd = [&](const std::string& lines) {
    return refusal("scan.nrrd", "NRRD0004\ntype: uchar\nencoding: raw\n" + lines + "\n\nabc");
  };
  EXPECT_THAT(nrrd("dimension: 3\nsizes: 90000 90000 90000"), mentions("scan.nrrd", "cut short"));
  EXPECT_THAT(
      refusal(
          "scan.mha",
          "NDims = 3\nDimSize = 90000 90000 90000\nElementType = MET_UCHAR\nElementDataFile = LOCAL\nabc"),
      mentions("scan.mha", "cut short"));
  EXPECT_THAT(refusal("scan.npy", npy("|u1", false, "(9999999999, 9999999999, 9999)", "")),
              mentions("impossible"));
}

TEST_F(VolumeFile, WritesWholeTrueValuesAsIntegersAndOthersExactly) {
  const auto written = [&](const char* name, Rescale rescale) {
    return roundTrip(name, Volume{{2, 1, 1}, hostArray(std::vector<std::uint16_t>{0, 4000}, rescale)}).values;
  };
  EXPECT_EQ(written("a.nrrd", {1, -1024}).type(), ScalarType::int16);
  EXPECT_THAT(hostValues(written("a.nrrd", {100, -1024})), ElementsAre(-1024, 398'976));
  EXPECT_THAT(hostValues(written("a.nii", {0.1, 0})), ElementsAre(0, 4000 * 0.1));
}

TEST_F(VolumeFile, AsksForAChannelOrAFrameInEveryLayout) {
  const std::string colour = bytesOf(stairs<short>(0, 3));
  const std::string series = bytesOf(stairs<short>()) + bytesOf(stairs<short>(1000));
  const std::string nrrd = "NRRD0004\ntype: short\nendian: little\nencoding: raw\ndimension: 4\n";
  const std::string meta = "ElementType = MET_SHORT\nElementDataFile = LOCAL\n";
  std::string nifti(352, '\0');
  put<int>(nifti, 0, {348});
  put<short>(nifti, 40, {4, 5, 3, 2, 2});
  put<short>(nifti, 70, {4, 16});
  nifti.replace(344, 3, "n+1");

  folder.write("colour.nrrd", nrrd + "sizes: 3 5 3 2\nkinds: RGB-color domain domain domain\n\n" + colour);
  folder.write("colour.mha", "NDims = 3\nDimSize = 5 3 2\nElementNumberOfChannels = 3\n" + meta + colour);
  folder.write("colour.npy", npy("<i2", false, "(2, 3, 5, 3)", colour));
  for (const char* name : {"colour.nrrd", "colour.mha", "colour.npy"}) {
    EXPECT_THAT(refusalOf(name), mentions("[channel]", name, "3 channels"));
    EXPECT_THAT(volumeIn(name, {.channel = 2}), isStairsFrom(2000)) << name;
    EXPECT_THAT(refusalOf(name, {.channel = 3}), mentions("[channel]", "the last is 2"));
  }
  folder.write("series.nrrd", nrrd + "sizes: 5 3 2 2\n\n" + series);
  folder.write("series.mha", "NDims = 4\nDimSize = 5 3 2 2\n" + meta + series);
  folder.write("series.npy", npy("<i2", false, "(2, 2, 3, 5)", series));
  folder.write("series.nii", nifti + series);
  for (const char* name : {"series.nrrd", "series.mha", "series.npy", "series.nii"}) {
    EXPECT_THAT(refusalOf(name), mentions("[frame]", name, "2 frames"));
    EXPECT_THAT(volumeIn(name, {.frame = 1}), isStairsFrom(1000)) << name;
  }
}

TEST_F(VolumeFile, ReadsAPartOrEveryNthVoxelInItsPlace) {
  const io::ReadOptions options{.ranges = {{{{1, 4}}, {}, {{1, 1}}}}, .stride = {3, 2, 1}};
  for (const char* name : {"a.nrrd", "a.nii.gz", "a.mha", "a.tif", "a.vti", "a.npy"}) {
    io::writeFile(executor, folder / name, Volume{stairShape, hostArray(stairs<short>()), oblique()});
    const Volume part = volumeIn(name, options);
    EXPECT_EQ(part.shape, (Shape{2, 2, 1})) << name;
    EXPECT_THAT(hostValues(part.values), ElementsAre(101, 104, 121, 124)) << name;
  }
  const Geometry geometry = volumeIn("a.nrrd", options).geometry;
  EXPECT_THAT(geometry.spacing, Pointwise(DoubleNear(1e-12), Vector3{1.5, 0.5, 2}));
  EXPECT_THAT(geometry.origin, Pointwise(DoubleNear(1e-12), Vector3{-9.7, 20.9, 1}));
  EXPECT_THAT(refusalOf("a.nrrd", {.ranges = {{{}, {{0, 3}}, {}}}}), mentions("[read-y]", "0 to 2"));
}

TEST_F(VolumeFile, ReadsVoxelsBeyondFourGigabytes) {
  const auto path = folder.write("far_2000x1000x1200_uint16.raw", "");
  std::filesystem::resize_file(path, Index{4'800'000'000} - 4);
  std::ofstream(path, std::ios::app) << bytesOf<std::uint16_t>({7, 9});
  const Volume end =
      volumeIn(path.filename().string(), {.ranges = {{{{1997, 1999}}, {{999, 999}}, {{1199, 1199}}}}});
  EXPECT_THAT(hostValues(end.values), ElementsAre(0, 7, 9));
}

TEST_F(VolumeFile, ReadsNifti2AndAPair) {
  std::string second(544, '\0');
  put<int>(second, 0, {540});
  second.replace(4, 3, "n+2");
  put<short>(second, 12, {4, 16});
  put<Index>(second, 16, {3, 5, 3, 2});
  put<double>(second, 104, {1, 2, 3, 4});
  put<Index>(second, 168, {544});
  put<double>(second, 176, {1, 7});
  put<int>(second, 348, {1});
  put<double>(second, 400, {2, 0, 0, 7, 0, -3, 0, 8, 0, 0, 4, 9});
  put<int>(second, 500, {2});
  folder.write("a.nii", second + bytesOf(stairs<short>()));
  EXPECT_THAT(volumeIn("a.nii"), isStairsFrom(7));
  EXPECT_EQ(volumeIn("a.nii").geometry,
            (Geometry{{2, 3, 4}, "mm", {-7, -8, 9}, {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, true}));

  std::string header(348, '\0');
  put<int>(header, 0, {348});
  put<short>(header, 40, {3, 5, 3, 2});
  put<short>(header, 70, {4, 16});
  folder.write("b.hdr", header);
  EXPECT_THAT(refusalOf("b.hdr"), mentions("b.img"));
  folder.write("b.img", bytesOf(stairs<short>()));
  EXPECT_THAT(volumeIn("b.hdr"), isStairsFrom(0));
  EXPECT_THAT(volumeIn("b.img"), isStairsFrom(0));
}

TEST_F(VolumeFile, ReadsABigEndianMetaImageWithItsDataBesideIt) {
  folder.write("voxels.bin", "junk" + swapped(bytesOf(stairs<short>()), 2));
  folder.write("a.mhd",
               "NDims = 3\r\nDimSize = 5 3 2\r\nElementSpacing = 0.5 1 2\r\nOffset = 1 2 3\r\n"
               "TransformMatrix = 0 1 0 -1 0 0 0 0 1\r\nElementByteOrderMSB = True\r\nHeaderSize = -1\r\n"
               "ElementType = MET_SHORT\r\nElementDataFile = voxels.bin\r\n");
  EXPECT_THAT(volumeIn("a.mhd"), isStairsFrom(0));
  EXPECT_EQ(volumeIn("a.mhd").geometry,
            (Geometry{{0.5, 1, 2}, "mm", {1, 2, 3}, {{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}}}));
  std::filesystem::remove(folder / "voxels.bin");
  EXPECT_THAT(refusalOf("a.mhd"), mentions("a.mhd", "voxels.bin"));
}

TEST_F(VolumeFile, ReadsAnMrcInEitherByteOrderWithItsAxes) {
  std::string header(1024, '\0');
  put<int>(header, 0, {5, 3, 2, 1, 1, 0, 0, 10, 10, 10});
  put<float>(header, 40, {10, 20, 30, 90, 90, 90});
  put<int>(header, 64, {2, 1, 3});
  put<int>(header, 92, {4});
  folder.write("little.mrc", header + "more" + bytesOf(stairs<short>(-50)));
  folder.write("big.map", swapped(header, 4) + "more" + swapped(bytesOf(stairs<short>(-50)), 2));
  for (const char* name : {"little.mrc", "big.map"}) {
    EXPECT_THAT(volumeIn(name), isStairsFrom(-50));
    EXPECT_EQ(volumeIn(name).geometry,
              (Geometry{{2, 1, 3}, "Å", {0, 2, 0}, {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}}}));
  }
  EXPECT_THAT(refusal("short.mrc", header + "more"), mentions("short.mrc", "cut short"));
}

TEST_F(VolumeFile, ReadsTheChosenArrayOfAVti) {
  std::string cells;
  for (const int value : stairs<int>()) cells += std::to_string(value) + ' ';
  folder.write("a.vti", R"(<VTKFile type="ImageData" version="0.1" byte_order="LittleEndian">
    <ImageData WholeExtent="1 6 0 3 0 2" Origin="0 0 5" Spacing="2 1 0.5"><Piece Extent="1 6 0 3 0 2"><CellData>
    <DataArray type="UInt8" Name="other" format="ascii">0</DataArray>
    <DataArray type="Int32" Name="stairs" format="ascii">)" +
                            cells + "</DataArray></CellData></Piece></ImageData></VTKFile>");
  EXPECT_THAT(refusalOf("a.vti"), mentions("[dataset]", "other", "stairs"));
  const Volume volume = volumeIn("a.vti", {.dataset = "stairs"});
  EXPECT_THAT(volume, isStairsFrom(0));
  EXPECT_EQ(volume.geometry, (Geometry{.spacing = {2, 1, 0.5}, .origin = {3, 0.5, 5.25}}));
  EXPECT_THAT(refusalOf("a.vti", {.dataset = "other"}), mentions("a.vti", "cut short"));
}

TEST_F(VolumeFile, TakesARawLayoutFromTheOptionsOrTheNameAndElseSuggestsOne) {
  const std::string voxels = bytesOf(stairs<std::uint16_t>());
  folder.write("rock_5x3x2_uint16.raw", voxels);
  EXPECT_THAT(volumeIn("rock_5x3x2_uint16.raw"), isStairsFrom(0));
  folder.write("any.name", "abc" + swapped(voxels, 2));
  EXPECT_THAT(volumeIn("any.name", {.raw = {stairShape, ScalarType::uint16, true, 3}}), isStairsFrom(0));

  EXPECT_THAT(refusalOf("any.name", {.raw = {stairShape, ScalarType::uint16}}),
              mentions("[raw-shape]", "offset: 3"));
  EXPECT_THAT(refusal("rock_5x3x2.raw", voxels), mentions("[raw-type]", "uint16"));
  EXPECT_THAT(refusal("cube.raw", std::string(4000, 0)), mentions("[raw-shape]", "10 × 10 × 10", "float32"));
  EXPECT_THAT(refusal("odd.raw", std::string(1001, 0)), mentions("[raw-shape]", "1,001 bytes"));
}

TEST_F(VolumeFile, KeepsItsSpacingUnderACommaLocale) {
  folder.write("map", "<code_set_name> ASCII\nCHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
  folder.write("rules",
               "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
  // NOLINTBEGIN(concurrency-mt-unsafe, bugprone-command-processor)
  std::ignore = std::system(
      ("cd " + folder.path().string() + " && localedef -c -f ./map -i ./rules ./comma 2> /dev/null").c_str());
  setenv("LOCPATH", folder.path().c_str(), 1);
  const std::shared_ptr<void> restorer(nullptr, [](void*) {
    std::setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
  });
  ASSERT_NE(std::setlocale(LC_NUMERIC, "comma"), nullptr);
  // NOLINTEND(concurrency-mt-unsafe, bugprone-command-processor)
  ASSERT_EQ(std::strtod("0.5", nullptr), 0);
  for (const char* name : {"a.nrrd", "a.nii", "a.mha", "a.tif", "a.vti"}) {
    const Volume volume{stairShape, hostArray(stairs<short>()), {.spacing = {0.5, 0.25, 1.5}, .unit = "mm"}};
    EXPECT_EQ(roundTrip(name, volume).geometry.spacing, volume.geometry.spacing) << name;
  }
}

}  // namespace
}  // namespace warplens::test
