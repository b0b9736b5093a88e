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

template <class T>
void put(std::string& header, std::size_t offset, const std::vector<T>& values) {
  header.replace(offset, values.size() * sizeof(T), bytesOf(values));
}

TEST_F(VolumeFile, KeepsEveryTypeAndItsPlace) {
  forEachScalarType([&]<class T>(T) {
    const Volume volume{{4, 3, 2}, hostArray(anyValues<T>(24, 1)), oblique()};
    for (const char* name : {"out.nrrd", "out.nii", "out.nii.gz"}) {
      SCOPED_TRACE(name);
      const Volume back = roundTrip(name, volume);
      EXPECT_EQ(back.shape, volume.shape);
      EXPECT_EQ(back.values.type(), volume.values.type());
      EXPECT_EQ(hostValues(back.values), hostValues(volume.values));
      EXPECT_EQ(back.geometry.unit, "mm");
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
  for (const char* name : {"out.nrrd", "out.nii", "out.npy"}) {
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
  for (const char* name : {"out.nrrd", "out.nii", "out.nii.gz", "out.npy"})
    EXPECT_TRUE(hostValues(roundTrip(name, volume).values) == hostValues(volume.values)) << name;
}

TEST_F(VolumeFile, RefusesAHeaderThatPromisesTooMuchOrColour) {
  const auto nrrd = [&](const std::string& lines) {
    return refusal("scan.nrrd", "NRRD0004\ntype: uchar\nencoding: raw\n" + lines + "\n\nabc");
  };
  EXPECT_THAT(nrrd("dimension: 3\nsizes: 90000 90000 90000"), mentions("scan.nrrd", "cut short"));
  EXPECT_THAT(nrrd("dimension: 4\nsizes: 3 1 1 1\nkinds: RGB-color domain domain domain"),
              mentions("colour"));
}

}  // namespace
}  // namespace warplens::test
