#include "tests/io/zarr_test.hpp"

namespace warplens::test {
namespace {

class ZarrWriting : public ZarrFolder {
 protected:
  [[nodiscard]] std::string write(const std::string& name, const Volume& volume) const {
    return errorOf([&] { io::writeFile(executor, folder / name, volume); });
  }

  /// Each file's bytes, by its path.
  [[nodiscard]] std::map<std::string, std::string> everything() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path()))
      files[entry.path()] = entry.is_regular_file() ? folder.read(entry.path().native()) : "";
    return files;
  }

  static constexpr const char* done = "no error";
  Volume labels{stairShape, hostArray(stairs<std::uint32_t>())};
};

TEST_F(ZarrWriting, KeepsEveryTypeWithItsSizeAndPlace) {
  forEachScalarType([&]<class T>(T) {
    constexpr Shape shape{131, 2, 129};
    const Volume volume{
        shape, hostArray(anyValues<T>(voxelCount(shape), 1)), {{0.5, 2, 3}, "um", {-4, 5, 6}}};
    const Volume again = roundTrip("a.ome.zarr", volume);
    EXPECT_EQ(again.values.type(), volume.values.type());
    EXPECT_EQ(hostValues(again.values), hostValues(volume.values));
    EXPECT_EQ(again.geometry, volume.geometry);
  });
  EXPECT_EQ(jsonIn("a.ome.zarr/.zattrs")["multiscales"][0]["axes"][0]["unit"], "micrometer");
  EXPECT_EQ(folder.fileCount(), 1);
  resize_file(folder / "a.ome.zarr/0/0/0/0", 100);
  EXPECT_THAT(refusalOf("a.ome.zarr"), mentions("cut short"));

  EXPECT_EQ(write("a.ome.zarr/", {stairShape, hostArray(stairs<std::uint8_t>(), {1, -1024})}), done);
  EXPECT_THAT(volumeIn("a.ome.zarr"), isStairsFrom(-1024));
  EXPECT_EQ(volumeIn("a.ome.zarr").geometry, Geometry());
}

TEST_F(ZarrWriting, ReplacesOnlyAZarrAndOnlyWithAWholeOne) {
  store("notes.zarr/thesis.txt", "years of work");
  storeImage("a.zarr", 2);
  const auto before = everything();
  EXPECT_THAT(write("notes.zarr", labels), mentions("no Zarr", "not replaced"));
  std::stop_source stop;
  const Executor stopping = executor.watched(
      stop.get_token(), [&](std::string_view /*stage*/, double /*done*/) { stop.request_stop(); });
  EXPECT_THROW(io::writeFile(stopping, folder / "a.zarr", labels), Cancelled);
  EXPECT_EQ(everything(), before);

  const auto replaces = [&](const char* output, const char* input) {
    return io::replacesInput(folder / output, std::array{folder / input});
  };
  EXPECT_TRUE(replaces("a.zarr", "a.zarr") && replaces("a.zarr", "a.zarr/s0"));
  ASSERT_EQ(write("a.zarr/labels/cells", labels), done);
  EXPECT_FALSE(replaces("a.zarr/labels/cells", "a.zarr"));
}

TEST_F(ZarrWriting, DoesNotReplaceAScanThatHoldsLabelsOrOtherGroups) {
  ASSERT_EQ(write("a.zarr", labels), done);
  ASSERT_EQ(write("a.zarr/labels/cells", labels), done);
  storeImage("b.zarr", 2);
  store("b.zarr/tables/.zgroup", R"({"zarr_format": 2})");
  const auto before = everything();
  EXPECT_THAT(write("a.zarr", labels), mentions("would also delete", "labels"));
  EXPECT_THAT(write("b.zarr", labels), mentions("would also delete", "tables"));
  EXPECT_EQ(everything(), before);

  remove_all(folder / "a.zarr/labels");
  EXPECT_EQ(write("a.zarr", labels), done);
}

TEST_F(ZarrWriting, AddsLabelsAtEveryLevelInTheScansVersionAndAxes) {
  for (const int version : {2, 3}) {
    const std::string scan = std::format("{}.zarr", version);
    const char* const metadata = version == 2 ? "/.zattrs" : "/zarr.json";
    const Json::json_pointer ome(version == 2 ? "" : "/attributes/ome");
    storeImage(scan, version, {"tcxzy", {1, 1, 2, 2, 2}}, 2);
    storeVersion2(scan + "/s1", {"tcxzy", {1, 1, 2, 2, 2}}, R"({"shape": [2, 2, 2, 1, 1]})");
    const auto before = everything();
    labels.geometry = volumeIn(scan, {.channel = 1, .frame = 1}).geometry;
    for (const char* name : {"cells", "nuclei", "cells/"})
      ASSERT_EQ(write(scan + "/labels/" + name, labels), done);

    EXPECT_THAT(everything(), testing::IsSupersetOf(before));
    EXPECT_EQ(jsonIn(scan + "/labels" + metadata)[ome]["labels"], Json::array({"cells", "nuclei"}));
    EXPECT_EQ(jsonIn(scan + "/labels/cells" + metadata)[ome]["image-label"]["source"]["image"], "../../");
    EXPECT_THAT(volumeIn(scan + "/labels/cells", {.frame = 1}), isStairsFrom(0));
    EXPECT_EQ(hostValues(volumeIn(scan + "/labels/cells", {.frame = 0}).values), Doubles(30, 0));
    const Volume coarse = volumeIn(scan + "/labels/nuclei", {.level = "1", .frame = 1});
    EXPECT_EQ(hostValues(coarse.values), (Doubles{111, 113}));
    EXPECT_EQ(coarse.geometry, (Geometry{{2, 4, 6}, "um"}));

    ASSERT_EQ(write(scan + "/labels/coarse", coarse), done);
    EXPECT_THAT(hostValues(volumeIn(scan + "/labels/coarse", {.frame = 1}).values),
                testing::Contains(111).Times(12));
    EXPECT_THAT(write(scan + "/labels/part", {coarse.shape, coarse.values}),
                mentions("whole of one of its levels"));
  }
}

TEST_F(ZarrWriting, EntersLabelsInTheGroupsCopyOfItsMetadata) {
  storeImage("a.zarr", 2);
  store("a.zarr/.zmetadata", R"({"metadata": {".zgroup": {}, "labels/cells/5/.zarray": {}}})");
  ASSERT_EQ(write("a.zarr/labels/cells", labels), done);
  Json copies = jsonIn("a.zarr/.zmetadata")["metadata"];
  EXPECT_EQ(copies["labels/cells/0/.zarray"], jsonIn("a.zarr/labels/cells/0/.zarray"));
  EXPECT_EQ(copies.size(), 6);
}

TEST_F(ZarrWriting, RefusesLabelsThatDoNotFitAndChangesNothing) {
  storeImage("a.zarr", 2);
  storeVersion2("array.zarr");
  store("a.zarr/labels/mine/notes.txt", "mine");
  create_directory_symlink("../s0", folder / "a.zarr/labels/link");
  const auto before = everything();
  EXPECT_THAT(write("a.zarr/labels/a", {{3, 5, 2}, labels.values}), mentions("3 × 5 × 2", "5 × 3 × 2"));
  EXPECT_THAT(write("a.zarr/labels/a", labels.withValues(hostArray(stairs<float>()))),
              mentions("whole numbers"));
  EXPECT_THAT(write("a.zarr/labels/mine", labels), mentions("not replaced"));
  EXPECT_THAT(write("a.zarr/labels/link", labels), mentions("not replaced"));
  EXPECT_THAT(write("a.zarr/labels/.zattrs", labels), mentions("keeps such names"));
  EXPECT_THAT(write("a.zarr/labels/../s0", labels), mentions("must end in"));
  EXPECT_THAT(write("array.zarr/labels/a", labels), mentions("only to an OME-Zarr image"));
  EXPECT_THAT(write("none.zarr/labels/a", labels), mentions("no OME-Zarr image"));
  EXPECT_EQ(everything(), before);
}

}  // namespace
}  // namespace warplens::test
