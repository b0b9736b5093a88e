#include <hdf5.h>

#include "app/io/arrays/lzf.hpp"
#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class Hdf5File : public FileTest {
 protected:
  /// Big-endian, in packed chunks.
  void add(const char* name, const std::vector<hsize_t>& sizes, const std::vector<short>& values) const {
    const auto path = folder / "a.h5";
    const hid_t file = exists(path) ? H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT)
                                    : H5Fcreate(path.c_str(), H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
    const auto rank = static_cast<int>(sizes.size());
    const hid_t space = H5Screate_simple(rank, sizes.data(), nullptr);
    const hid_t links = H5Pcreate(H5P_LINK_CREATE);
    const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_create_intermediate_group(links, 1);
    H5Pset_chunk(layout, rank, std::vector<hsize_t>(rank, 2).data());
    H5Pset_deflate(layout, 1);
    const hid_t set = H5Dcreate2(file, name, H5T_STD_I16BE, space, links, layout, H5P_DEFAULT);
    H5Dwrite(set, H5T_NATIVE_SHORT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
    for (const hid_t id : {set, layout, links, space, file}) H5Idec_ref(id);
  }

  void setAttribute(const char* set, const char* name, double value) const {
    setAttribute(set, name, H5T_NATIVE_DOUBLE, &value);
  }

  void setAttribute(const char* set, const char* name, const std::string& text) const {
    const hid_t type = H5Tcreate(H5T_STRING, text.size() + 1);
    setAttribute(set, name, type, text.c_str());
    H5Idec_ref(type);
  }

 private:
  void setAttribute(const char* set, const char* name, hid_t type, const void* value) const {
    const hid_t file = H5Fopen((folder / "a.h5").c_str(), H5F_ACC_RDWR, H5P_DEFAULT);
    const hid_t space = H5Screate(H5S_SCALAR);
    const hid_t attribute =
        H5Acreate_by_name(file, set, name, type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    H5Awrite(attribute, type, value);
    for (const hid_t id : {attribute, space, file}) H5Idec_ref(id);
  }
};

TEST_F(Hdf5File, ReadsItsOnlyArrayAndAsksAmongSeveral) {
  add("scan/voxels", {2, 3, 5}, stairs<short>(-7));
  add("angles", {2}, {1, 2});
  EXPECT_THAT(volumeIn("a.h5"), isStairsFrom(-7));
  EXPECT_THAT(tableIn("a.h5", {.dataset = "angles"}), ElementsAre("c1 int16: 1|2"));

  add("rows", {2, 3}, {1, 2, 3, 4, 5, 6});
  EXPECT_THAT(refusalOf("a.h5"), mentions("[dataset]", "\"scan/voxels\" (2 × 3 × 5 int16)", "rows"));
  EXPECT_THAT(refusalOf("a.h5", {.dataset = "gone"}), mentions("[dataset]", "gone", "rows"));
  EXPECT_THAT(tableIn("a.h5", {.dataset = "/rows"}),
              ElementsAre("c1 int16: 1|4", "c2 int16: 2|5", "c3 int16: 3|6"));
  EXPECT_THAT(tableIn("a.h5", {.transpose = true, .dataset = "rows"}),
              ElementsAre("c1 int16: 1|2|3", "c2 int16: 4|5|6"));
}

TEST_F(Hdf5File, ReadsAChannelOfAFrame) {
  std::vector<short> values = stairs<short>(0, 2);
  std::ranges::copy(stairs<short>(5000, 2), std::back_inserter(values));
  add("movie", {2, 2, 3, 5, 2}, values);
  EXPECT_THAT(volumeIn("a.h5", {.channel = 1, .frame = 1}), isStairsFrom(6000));
  EXPECT_THAT(refusal("b.h5", folder.read("a.h5").substr(0, 2000)), mentions("b.h5", "cut short"));
}

TEST_F(Hdf5File, AppliesItsScaleAndLeavesOutItsFillValue) {
  add("rows", {2, 2}, {10, -999, 30, 40});
  add("voxels", {2, 2, 2}, {10, -999, 30, 40, 0, 0, 0, 0});
  for (const char* set : {"rows", "voxels"}) setAttribute(set, "_FillValue", -999);
  EXPECT_THAT(tableIn("a.h5", {.dataset = "rows"}), ElementsAre("c1 int16: 10|30", "c2 int16: |40"));
  for (const char* set : {"rows", "voxels"}) {
    setAttribute(set, "scale_factor", 0.5);
    setAttribute(set, "add_offset", 100);
  }
  EXPECT_THAT(tableIn("a.h5", {.dataset = "rows"}), ElementsAre("c1 float64: 105|115", "c2 float64: |120"));
  EXPECT_THAT(hostValues(volumeIn("a.h5", {.dataset = "voxels"}).values),
              ElementsAre(105, testing::IsNan(), 115, 120, 100, 100, 100, 100));
}

TEST_F(Hdf5File, ReadsSignedNumbersThatStandForUnsignedOnes) {
  add("rows", {2}, {7, -2});
  setAttribute("rows", "_Unsigned", "true");
  EXPECT_THAT(tableIn("a.h5"), ElementsAre("c1 uint16: 7|65534"));
}

TEST_F(Hdf5File, TakesTheChannelsOfAPictureWhereverItsAxesPutThem) {
  add("last", {2, 2, 2}, {1, 10, 2, 20, 3, 30, 4, 40});
  setAttribute("last", "axistags", R"({"axes": [{"key": "y"}, {"key": "x"}, {"key": "c"}]})");
  add("first", {2, 2, 2}, {1, 2, 3, 4, 10, 20, 30, 40});
  setAttribute("first", "axistags", R"({"axes": [{"key": "c"}, {"key": "y"}, {"key": "x"}]})");
  for (const char* set : {"last", "first"}) {
    EXPECT_THAT(hostValues(volumeIn("a.h5", {.dataset = set, .channel = 1}).values),
                ElementsAre(10, 20, 30, 40));
  }
}

TEST(Lzf, UnpacksLiteralsAndCopiesAndNothingBeyondItsBounds) {
  const auto unpacked = [](const std::vector<std::uint8_t>& packed) {
    std::array<std::uint8_t, 16> room{};
    return std::string(room.begin(), room.begin() + io::unpackLzf(packed, room));
  };
  EXPECT_EQ(unpacked({1, 'a', 'b', 0x20, 1, 0xE0, 1, 0}), "ababaaaaaaaaaaa");
  EXPECT_EQ(unpacked({1, 'a'}), "");
  EXPECT_EQ(unpacked({0, 'a', 0x20, 1}), "");
  EXPECT_EQ(unpacked({0, 'a', 0xE0, 7, 0}), "");
}

}  // namespace
}  // namespace warplens::test
