#include <cstring>
#include <format>
#include <ranges>

#include "base/words.hpp"
#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

constexpr short packedRows = 24;

/// With its type spelt out, in little-endian.
std::string dicomElement(std::uint32_t tag, const std::string& type, std::string value,
                         bool endless = false) {
  if (value.size() % 2 == 1) value += type == "UI" ? '\0' : ' ';
  const bool isLong = type.starts_with('O') || type == "SQ";
  const auto length = endless ? ~0U : static_cast<std::uint32_t>(value.size());
  return bytesOf<std::uint32_t>({std::rotl(tag, 16)}) + type +
         (isLong ? std::string(2, 0) + bytesOf<std::uint32_t>({length})
                 : bytesOf<std::uint32_t>({length}).substr(0, 2)) +
         value;
}

std::string dicomItem(const std::string& content, std::uint32_t tag = 0xFFFE'E000) {
  return bytesOf<std::uint32_t>({std::rotl(tag, 16), static_cast<std::uint32_t>(content.size())}) + content;
}

std::string dicomShort(std::uint32_t tag, short value) {
  return dicomElement(tag, "US", bytesOf<short>({value}));
}

/// The high bytes, then the low ones: each as they are, and a run of zeros up to `packedRows`. GDCM refuses a
/// slice that packing has not made smaller.
std::string runLengthCoded(const std::string& pixels) {
  std::string header(64, 0);
  put<int>(header, 0, {2, 64, 82});
  for (const std::size_t first : {1, 0}) {
    header += static_cast<char>(pixels.size() / 2 - 1);
    for (std::size_t i = first; i < pixels.size(); i += 2) header += pixels[i];
    header += {static_cast<char>(1 - 5 * (packedRows - 3)), 0};
  }
  return dicomItem("") + dicomItem(header) + dicomItem("", 0xFFFE'E0DD);
}

/// A sagittal slice of stairs, whose normal points to the patient's right.
struct DicomFixture {
  int base = 0;
  double left = 0;
  int series = 1;
  int instance = 1;
  double slope = 1;
  bool packed = false;
  short rows = 3;
  /// If there are any, it is an enhanced file with a frame at each.
  std::vector<double> lefts;
  std::string kind = lefts.empty() ? "1.2.840.10008.5.1.4.1.1.2" : "1.2.840.10008.5.1.4.1.1.2.1";

  /// These are added, or replace the elements of their tags.
  Texts further;

  [[nodiscard]] std::string bytes() const {
    const std::string meta =
        dicomElement(0x0002'0002, "UI", kind) +
        dicomElement(0x0002'0010, "UI", packed ? "1.2.840.10008.1.2.5" : "1.2.840.10008.1.2.1");
    std::map<std::uint32_t, std::string> byTag;
    for (const Texts& some : {usualElements(), further}) {
      for (const std::string& element : some) {
        std::uint32_t tag = 0;
        std::memcpy(&tag, element.data(), sizeof(tag));
        byTag[std::rotl(tag, 16)] = element;
      }
    }
    if (byTag.contains(0x7FE0'0008)) byTag.erase(0x7FE0'0010);
    return std::string(128, 0) + "DICM" +
           dicomElement(0x0002'0000, "UL", bytesOf<int>({static_cast<int>(meta.size())})) + meta +
           joinWith("", std::views::values(byTag));
  }

  [[nodiscard]] Texts usualElements() const {
    const auto position = [](double x) {
      return dicomElement(0x0020'0032, "DS", std::format("{}\\-20\\+30.5", x));
    };
    std::string groups;
    for (const double x : lefts) groups += dicomItem(dicomElement(0x0020'9113, "SQ", dicomItem(position(x))));
    const std::size_t frames = std::max<std::size_t>(1, lefts.size());
    const std::string pixels = bytesOf(stairs<short>(base)).substr(0, frames * rows * 10);
    return {
        dicomElement(0x0008'0016, "UI", kind),
        dicomElement(0x0008'0018, "UI", std::format("1.2.{}.{}", series, instance)),
        dicomElement(0x0008'103E, "LO", std::format("Scan {}", series)),
        dicomElement(0x0020'000E, "UI", std::format("1.2.{}", series)),
        dicomElement(0x0020'0011, "IS", std::to_string(series)),
        dicomElement(0x0020'0013, "IS", std::to_string(instance)),
        lefts.empty() ? position(left) : dicomElement(0x5200'9230, "SQ", groups),
        dicomElement(0x0020'0037, "DS", R"(0\1\0\0\0\-1)"),
        dicomShort(0x0028'0002, 1),
        dicomElement(0x0028'0004, "CS", "MONOCHROME2"),
        dicomElement(0x0028'0008, "IS", std::to_string(frames)),
        dicomShort(0x0028'0010, packed ? packedRows : rows),
        dicomShort(0x0028'0011, 5),
        dicomElement(0x0028'0030, "DS", "0.5\\0.25"),
        dicomShort(0x0028'0100, 16),
        dicomShort(0x0028'0101, 16),
        dicomShort(0x0028'0102, 15),
        dicomShort(0x0028'0103, 1),
        dicomElement(0x0028'1052, "DS", "-1024"),
        dicomElement(0x0028'1053, "DS", std::format("{}", slope)),
        dicomElement(0x7FE0'0010, packed ? "OB" : "OW", packed ? runLengthCoded(pixels) : pixels, packed)};
  }
};

class DicomFile : public FileTest {
 protected:
  void write(std::string_view name, const DicomFixture& slice) const { folder.write(name, slice.bytes()); }

  const Geometry sagittal{{0.25, 0.5, 2}, "mm", {7, -20, 30.5}, {{{0, 1, 0}, {0, 0, -1}, {-1, 0, 0}}}, true};
};

TEST_F(DicomFile, OrdersSlicesByPositionAndKeepsTheirType) {
  std::filesystem::create_directory(folder / "deeper");
  for (const bool packed : {false, true}) {
    write("deeper/1.2.3", {.base = 100, .left = 5, .instance = 1, .packed = packed});
    write("z", {.base = 0, .left = 7, .instance = 2, .packed = packed});
    write("z copy.dcm", {.base = 0, .left = 7, .instance = 2, .packed = packed});
    const Volume volume = volumeIn("", {.ranges = {{{}, {{0, 2}}, {}}}});
    EXPECT_THAT(volume, isStairsFrom(-1024));
    EXPECT_EQ(volume.values.type(), ScalarType::int16);
    EXPECT_EQ(volume.geometry, sagittal);
  }
  EXPECT_EQ(volumeIn("deeper/1.2.3").shape, (Shape{5, packedRows, 1}));
}

TEST_F(DicomFile, PlacesTheFramesOfAnEnhancedFile) {
  write("a.dcm", {.lefts = {7, 5}});
  EXPECT_THAT(volumeIn("a.dcm"), isStairsFrom(-1024));
  EXPECT_EQ(volumeIn("a.dcm").geometry, sagittal);
  write("a.dcm", {.lefts = {5, 7}});
  EXPECT_EQ(hostValues(volumeIn("a.dcm").values).front(), 100 - 1024);
}

TEST_F(DicomFile, AsksForASeriesAndAFrame) {
  write("a", {.series = 4});
  for (int i = 0; i < 4; ++i) {
    write(std::to_string(i),
          {.base = 100 * (i % 2) + 1000 * (i / 2), .left = 7.0 - 2 * (i % 2), .series = 9, .instance = i});
  }
  EXPECT_THAT(refusalOf(""), mentions("[series]", "\"4\" (Scan 4, 5 × 3 × 1)", "\"9\""));
  EXPECT_THAT(refusalOf("", {.series = "9"}), mentions("[frame]"));
  EXPECT_THAT(volumeIn("", {.series = "Scan 9", .frame = 1}), isStairsFrom(-24));
}

TEST_F(DicomFile, AppliesTheSlopeOfEachSlice) {
  write("a", {.left = 7});
  write("b", {.base = 100, .left = 5, .instance = 2, .slope = 0.5});
  const Doubles values = hostValues(volumeIn("").values);
  EXPECT_EQ(values[14], 24 - 1024);
  EXPECT_EQ(values.back(), 62 - 1024);
}

TEST_F(DicomFile, RefusesAnElementLongerThanItsFileBeforeReadingIt) {
  std::string bytes = DicomFixture{.lefts = {7, 5}}.bytes();
  put<std::uint32_t>(bytes, bytes.find("SQ") + 4, {0xF000'0000});
  EXPECT_THAT(refusal("a.dcm", bytes), mentions("a.dcm", "promises 4,026,531,840 bytes"));
}

TEST_F(DicomFile, NamesTheSliceThatIsMissingOddOrCutShort) {
  for (const int i : {1, 2, 3, 5}) write("s" + std::to_string(i), {.left = -2.0 * i, .instance = i});
  EXPECT_THAT(open("").notes, ElementsAre(FieldsAre(mentions("missing between s3 and s5"), "spacing")));
  write("s4", {.left = -8, .instance = 4, .rows = 2});
  EXPECT_THAT(refusalOf(""), mentions("s4 is 5 × 2"));
  for (const bool packed : {false, true}) {
    const std::string whole = DicomFixture{.left = -8, .instance = 4, .packed = packed}.bytes();
    for (std::size_t length = 0; length < whole.size() - (packed ? 4 : 0); ++length) {
      folder.write("s4", whole.substr(0, length));
      EXPECT_THAT(refusalOf(""), mentions("s4", "cut short")) << length;
    }
  }
}

TEST_F(DicomFile, ResamplesUnevenSlicesSoThatVolumesAreTrue) {
  for (const double unit : {1.0, 0.001}) {
    for (const int place : {0, 1, 2, 5, 8})
      write("s" + std::to_string(place), {.base = 100 * place, .left = -unit * place, .instance = place});
    const Volume volume = volumeIn("");
    EXPECT_NEAR(volume.geometry.spacing[2], unit, 1e-9);
    Doubles corners;
    for (Index z = 0; z < volume.shape[2]; ++z) corners.push_back(hostValues(volume.values)[15 * z] + 1024);
    EXPECT_THAT(corners, ElementsAre(0, 100, 200, 200, 500, 500, 500, 800, 800));
  }
  EXPECT_EQ(volumeIn("", {.spacing = Vector3{1, 1, 1}}).shape[2], 5);
}

TEST_F(DicomFile, TakesOneSliceWhereTwoBlocksMeet) {
  for (int instance = 0; const int place : {0, 1, 2, 2, 3, 4}) {
    ++instance;
    write("s" + std::to_string(instance), {.left = -2.0 * place, .instance = instance});
  }
  EXPECT_EQ(volumeIn("").shape[2], 5);
  EXPECT_THAT(open("").notes, ElementsAre(FieldsAre(mentions("1 position", "s4"), "")));
}

TEST_F(DicomFile, KeepsEchoesApartThatShareTheirInstanceNumbers) {
  for (const auto& [name, slice, echo] : {std::tuple{"a", 0, 1}, {"b", 0, 2}, {"c", 1, 2}, {"d", 1, 1}}) {
    write(name, {.base = 100 * slice + 1000 * (echo - 1),
                 .left = 7.0 - 2 * slice,
                 .instance = slice,
                 .further = {dicomElement(0x0008'0018, "UI", std::format("1.{}.{}", slice, echo)),
                             dicomElement(0x0018'0081, "DS", std::to_string(10 * echo))}});
  }
  EXPECT_THAT(volumeIn("", {.frame = 1}), isStairsFrom(-24));
}

TEST_F(DicomFile, LeavesBlankWhatAMaskOfAnyDepthOmits) {
  write("a", {.base = 1,
              .lefts = {7, 1},
              .further = {dicomElement(0x0008'0060, "CS", "SEG"), dicomElement(0x0018'0088, "DS", "2")}});
  const Doubles values = hostValues(volumeIn("a").values);
  EXPECT_THAT((Doubles{values.at(0), values.at(15), values.at(30), values.at(45)}),
              ElementsAre(-1023, -1024, -1024, -923));
}

TEST_F(DicomFile, ReadsAClassOfImageThatIsNewerThanItsLibrary) {
  write("a", {.lefts = {7, 5}, .kind = "1.2.840.10008.5.1.4.1.1.66.7"});
  EXPECT_THAT(volumeIn("a"), isStairsFrom(-1024));
}

TEST_F(DicomFile, GivesAParametricMapItsRealValues) {
  const std::string scale = dicomElement(0x0040'9224, "FD", bytesOf<double>({3})) +
                            dicomElement(0x0040'9225, "FD", bytesOf<double>({0.5}));
  const std::string shared =
      dicomElement(0x5200'9229, "SQ", dicomItem(dicomElement(0x0040'9096, "SQ", dicomItem(scale))));
  write("a", {.base = 8, .kind = "1.2.840.10008.5.1.4.1.1.30", .further = {shared}});
  EXPECT_EQ(hostValues(volumeIn("a").values).front(), 7);
}

TEST_F(DicomFile, ScalesADoseByItsOwnFactor) {
  write("a", {.base = 8, .further = {dicomElement(0x3004'000E, "DS", "0.25")}});
  EXPECT_EQ(hostValues(volumeIn("a").values).front(), 2 - 1024);
}

TEST_F(DicomFile, SaysWhenItTakesTimesForSlices) {
  write("a", {.further = {dicomElement(0x0028'0008, "IS", "2"),
                          dicomElement(0x0054'0100, "US", bytesOf<short>({1, 2})),
                          dicomElement(0x7FE0'0010, "OW", bytesOf(stairs<short>()))}});
  EXPECT_THAT(open("a").notes, testing::Contains(FieldsAre(mentions("2 times", "along z"), "")));
}

TEST_F(DicomFile, KeepsSlicesOfAnotherPixelSizeApart) {
  write("a", {.left = 7});
  write("b", {.left = 5, .instance = 2, .further = {dicomElement(0x0028'0030, "DS", "1\\1")}});
  EXPECT_THAT(refusalOf(""), mentions("[series]", "pixels of 0.25 mm", "pixels of 1 mm"));
}

TEST_F(DicomFile, PlacesTheFramesOfADoseAndOfASpectScan) {
  const Texts twoFrames{dicomElement(0x0028'0008, "IS", "2"),
                        dicomElement(0x7FE0'0010, "OW", bytesOf(stairs<short>()))};
  write("dose",
        {.left = 5, .further = {twoFrames[0], twoFrames[1], dicomElement(0x3004'000C, "DS", "0\\-2")}});
  write("spect", {.left = 5,
                  .further = {twoFrames[0], twoFrames[1], dicomElement(0x0018'0088, "DS", "-2"),
                              dicomElement(0x0054'0080, "US", bytesOf<short>({1, 2}))}});
  for (const char* name : {"dose", "spect"}) {
    EXPECT_EQ(volumeIn(name).geometry, sagittal) << name;
    EXPECT_EQ(hostValues(volumeIn(name).values).front(), 100 - 1024) << name;
  }
}

TEST_F(DicomFile, AppliesAModalityLookupTable) {
  const auto writeWith = [&](short bits, const std::string& entries) {
    const std::string table = dicomElement(0x0028'3002, "SS", bytesOf<short>({3, -1, bits})) +
                              dicomElement(0x0028'3006, "OW", entries);
    write("a", {.base = -2, .further = {dicomElement(0x0028'3000, "SQ", dicomItem(table))}});
  };
  const auto firstRow = [&] {
    Doubles values = hostValues(volumeIn("a").values);
    values.resize(5);
    return values;
  };
  writeWith(16, bytesOf<std::uint16_t>({100, 200, 40'000}));
  EXPECT_THAT(firstRow(), ElementsAre(100, 100, 200, 40'000, 40'000));
  writeWith(8, bytesOf<std::uint8_t>({5, 10, 250}));
  EXPECT_THAT(firstRow(), ElementsAre(5, 5, 10, 250, 250));
  writeWith(16, bytesOf<std::uint16_t>({100, 200}));
  EXPECT_THAT(refusalOf("a"), mentions("lookup table", "damaged"));
}

TEST_F(DicomFile, TakesAMosaicApart) {
  std::vector<short> tiles(10UL * 6);
  for (Index i = 0; i < 30; ++i) tiles[i / 5 % 3 * 10 + i / 15 * 5 + i % 5] = stairs<short>()[i];
  Texts mosaic{dicomElement(0x0008'0008, "CS", "ORIGINAL\\PRIMARY\\MOSAIC"),
               dicomElement(0x0018'0088, "DS", "2"), dicomShort(0x0028'0010, 6), dicomShort(0x0028'0011, 10),
               dicomElement(0x7FE0'0010, "OW", bytesOf(tiles))};
  write("a", {.left = 7, .further = mosaic});
  EXPECT_THAT(refusalOf("a"), mentions("mosaic", "how many"));
  mosaic.push_back(dicomShort(0x0019'100A, 2));
  write("a", {.left = 7, .further = mosaic});
  EXPECT_THAT(volumeIn("a"), isStairsFrom(-1024));
  EXPECT_EQ(volumeIn("a").geometry.origin, (Vector3{7, -20 + 2.5 * 0.25, 30.5 - 1.5 * 0.5}));
}

TEST_F(DicomFile, ReadsFloatsSingleBitsAndShortSignedNumbers) {
  const auto firstValues = [&](const Texts& further) {
    write("a", {.lefts = {7, 5}, .further = further});
    Doubles values = hostValues(volumeIn("a").values);
    for (double& value : values) value += 1024;
    return Doubles{values[0], values[1], values[15], values[16]};
  };
  EXPECT_THAT(
      firstValues({dicomShort(0x0028'0100, 32), dicomElement(0x7FE0'0008, "OF", bytesOf(stairs<float>(-3)))}),
      ElementsAre(-3, -2, 97, 98));
  EXPECT_THAT(firstValues({dicomShort(0x0028'0100, 1),
                           dicomElement(0x7FE0'0010, "OB", bytesOf<int>({1 << 1 | 1 << 15}))}),
              ElementsAre(0, 1, 1, 0));

  // A codec gives back just the twelve stored bits of a negative number.
  write(
      "a",
      {.base = 4090, .packed = true, .further = {dicomShort(0x0028'0101, 12), dicomShort(0x0028'0102, 11)}});
  EXPECT_EQ(hostValues(volumeIn("a").values).front(), -6 - 1024);
}

}  // namespace
}  // namespace warplens::test
