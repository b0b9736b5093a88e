#include "tests/io/zarr_test.hpp"

namespace warplens::test {
namespace {

TEST_F(ZarrFolder, ReadsAxesInAnyOrderWithTheirChannelsAndTimes) {
  for (const int version : {2, 3}) {
    for (const std::string axes : {"tczyx", "tcxyz", "tzyxc", "cztxy"}) {
      const std::string name = std::format("{}{}.zarr", axes, version);
      storeImage(name, version, {axes, {1, 2, 2, 2, 3}});
      const Volume volume = volumeIn(name, {.channel = 1, .frame = 1});
      EXPECT_THAT(volume, isStairsFrom(6000)) << name;
      EXPECT_EQ(volume.geometry, (Geometry{{1, 2, 3}, "um"})) << name;
      EXPECT_THAT(refusalOf(name, {.channel = 0}), mentions("[frame]"));
    }
  }
  patch("tczyx2.zarr/.zattrs", R"({"omero": {"channels": [{"label": "DAPI"}, {"label": null}]}})");
  EXPECT_EQ(open("tczyx2.zarr", {.channel = 0, .frame = 0}).channels, (Texts{"DAPI", "Channel 1"}));
  storeImage("flat.zarr", 3, {"yx", {2, 2}});
  EXPECT_EQ(volumeIn("flat.zarr").shape, (Shape{5, 3, 1}));
}

TEST_F(ZarrFolder, TellsTheAxesOfAPlainArrayByTheirNamesOrTheirOrder) {
  storeVersion2("five", {"tczyx", {1, 1, 2, 2, 2}});
  EXPECT_THAT(volumeIn("five", {.channel = 1, .frame = 0}), isStairsFrom(1000));
  storeVersion2("four", {"czyx", {1, 2, 2, 2}});
  EXPECT_THAT(volumeIn("four", {.channel = 1}), isStairsFrom(1000));
  EXPECT_THAT(volumeIn("four", {.frame = 1}), isStairsFrom(1000));
  storeVersion2("named", {"xyz"});
  store("named/.zattrs", R"({"_ARRAY_DIMENSIONS": ["x", "y", "z"]})");
  EXPECT_THAT(volumeIn("named"), isStairsFrom(0));
}

TEST_F(ZarrFolder, PlacesALevelByItsOwnTransformationsAndThenByTheImages) {
  storeImage("a.zarr", 2);
  storeVersion2("a.zarr/s1", {}, R"({"shape": [1, 2, 3]})");
  store("a.zarr/.zattrs", R"({"note": [NaN, -Infinity, "a \" NaN"], "multiscales": [{
      "axes": [{"name": "z", "unit": "millimeter"}, {"name": "y", "unit": "micrometer"},
               {"name": "x", "unit": "micrometer"}],
      "coordinateTransformations": [{"type": "scale", "scale": [1, 10, 10]},
                                    {"type": "translation", "translation": [0, 0, 7]}],
      "datasets": [{"path": "s0"}, {"path": "s1", "coordinateTransformations": [
          {"type": "scale", "scale": [2, 2, 4]}, {"type": "translation", "translation": [1, 2, 3]}]},
          {"path": "s2"}]}]})");
  EXPECT_THAT(volumeIn("a.zarr"), isStairsFrom(0));
  const Volume coarse = volumeIn("a.zarr", {.level = "1"});
  EXPECT_EQ(coarse.shape, (Shape{3, 2, 1}));
  EXPECT_EQ(coarse.geometry, (Geometry{{40, 20, 2000}, "um", {37, 20, 1000}}));
  EXPECT_THAT(refusalOf("a.zarr", {.level = "2"}), mentions("level 2", "missing"));
  EXPECT_THAT(refusalOf("a.zarr", {.level = "3"}), mentions("[level]", "3 × 2 × 1"));

  io::FilePreview preview = io::previewFile(executor, folder / "a.zarr", {});
  EXPECT_EQ(preview.found.parts["level"].size(), 3);
  EXPECT_EQ(preview.found.options["level"], "0");
  EXPECT_EQ(hostValues(std::get<Volume>(preview.contents.value_or(io::Contents()).data).values).front(), 100);
}

TEST_F(ZarrFolder, ReadsEveryLayoutOfVersion2) {
  using arrow::Compression;
  const auto lz4 = [](const std::string& bytes) {
    return bytesOf<int>({static_cast<int>(bytes.size())}) + compressed(Compression::LZ4, bytes);
  };
  const std::vector<std::pair<const char*, ZarrStairs>> layouts{
      {R"({"order": "F", "dimension_separator": "/"})", {.chunks = {2, 2, 3}}},
      {R"({"dtype": ">u2"})", {.pack = [](const std::string& bytes) { return swapped(bytes, 2); }}},
      {R"({"compressor": {"id": "zstd"}})", {.pack = std::bind_front(compressed, Compression::ZSTD)}},
      {R"({"compressor": {"id": "gzip"}})", {.pack = std::bind_front(compressed, Compression::GZIP)}},
      {R"({"compressor": {"id": "lz4"}})", {.pack = lz4}}};
  for (const auto& [changes, array] : layouts) {
    remove_all(folder / "a");
    storeVersion2("a", array, changes);
    EXPECT_THAT(volumeIn("a"), isStairsFrom(0)) << changes;
    const std::string chunk = exists(folder / "a/0.1.1") ? "a/0.1.1" : "a/0/1/1";
    resize_file(folder / chunk, file_size(folder / chunk) - 1);
    EXPECT_THAT(refusalOf("a"), mentions("chunk " + chunk.substr(2), "cut short")) << changes;
  }
}

TEST_F(ZarrFolder, ReadsTransposedChunksAndTestsTheirChecksums) {
  const auto pack = [](const std::string& bytes) {
    return withCrc32c(compressed(arrow::Compression::GZIP, swapped(bytes, 2)));
  };
  const ZarrStairs array{.chunks = {2, 3, 4}, .pack = pack};
  describeVersion3("a", array, R"([{"name": "transpose", "configuration": {"order": [1, 2, 0]}},
      {"name": "transpose", "configuration": {"order": [1, 0, 2]}},
      {"name": "bytes", "configuration": {"endian": "big"}}, {"name": "gzip"}, "crc32c"])");
  storeChunks("a/c/", array, "/", true);
  EXPECT_THAT(volumeIn("a"), isStairsFrom(0));
  store("a/c/0/0/1", folder.read("a/c/0/0/1") + '!');
  EXPECT_THAT(refusalOf("a"), mentions("chunk c/0/0/1", "checksum"));
  EXPECT_EQ(volumeIn("a", {.ranges = {std::array<Index, 2>{0, 3}}}).shape, (Shape{4, 3, 2}));
}

TEST_F(ZarrFolder, ReadsShardsWithGaps) {
  const ZarrStairs inner{.chunks = {1, 2, 2}, .pack = std::bind_front(compressed, arrow::Compression::ZSTD)};
  for (const std::string location : {"start", "end"}) {
    describeVersion3("a", {.chunks = {2, 4, 4}},
                     R"([{"name": "sharding_indexed", "configuration": {"chunk_shape": [1, 2, 2],
        "codecs": ["bytes", "zstd"], "index_codecs": ["bytes", "crc32c"], "index_location": ")" +
                         location + "\"}}]");
    std::string chunks;
    Indices index;
    forEachPlace({2, 2, 2}, [&](const Indices& place) {
      const std::string chunk = place == Indices{1, 0, 1} ? "" : inner.chunkAt(place);
      index.push_back(chunk.empty() ? -1 : std::ssize(chunks) + (location == "start" ? 132 : 0));
      index.push_back(chunk.empty() ? -1 : std::ssize(chunk));
      chunks += chunk;
    });
    store("a/c/0/0/0",
          location == "start" ? withCrc32c(bytesOf(index)) + chunks : chunks + withCrc32c(bytesOf(index)));
    Doubles expected = stairs<double>();
    for (const int gap : {4, 9, 14, 19, 24, 29, 17, 18, 22, 23}) expected[gap] = 7;
    EXPECT_EQ(hostValues(volumeIn("a").values), expected);
    resize_file(folder / "a/c/0/0/0", 140);
    EXPECT_THAT(refusalOf("a"), mentions("shard c/0/0/0", "cut short"));
  }
}

TEST_F(ZarrFolder, ReadsAPartOfAnArrayThatNoMemoryHolds) {
  triesShards = false;
  storeVersion2("a", {}, R"({"shape": [100000, 100000, 100000], "fill_value": 9})");
  EXPECT_THAT(refusalOf("a"), mentions("[stride]", "read a part"));
  using Range = std::array<Index, 2>;
  const Volume part = volumeIn("a", {.ranges = {Range{1, 7}, Range{1, 2}, Range{1, 1}}, .stride = {3, 1, 1}});
  EXPECT_EQ(hostValues(part.values), (Doubles{111, 114, 9, 121, 124, 9}));
  EXPECT_EQ(part.geometry.origin, (Vector3{1, 1, 1}));

  patch("a/.zarray", R"({"shape": [300, 300, 300], "chunks": [1, 1, 1]})");
  EXPECT_THAT(refusalOf("a"), mentions("27,000,000 chunks"));
}

TEST_F(ZarrFolder, FillsWithEachKindOfValue) {
  for (const auto& [described, value] :
       std::map<std::string, double>{{R"("dtype": "<f2", "fill_value": 1.5)", 1.5},
                                     {R"("dtype": ">f4", "fill_value": "-Infinity")", -HUGE_VAL},
                                     {R"("dtype": "<f4", "fill_value": "0x40000000")", 2},
                                     {R"("dtype": ">i2", "fill_value": -3)", -3},
                                     {R"("dtype": "|b1", "fill_value": true)", 1},
                                     {R"("dtype": "<u8", "fill_value": null)", 0}}) {
    store("a/.zarray", R"({"shape": [1, 2], "chunks": [1, 1], )" + described + '}');
    EXPECT_EQ(hostValues(volumeIn("a").values), Doubles(2, value)) << described;
  }
}

TEST_F(ZarrFolder, FindsTheImagesInAGroup) {
  store("a.zarr/.zgroup", "{}");
  store("a.zarr/OME/.zgroup", "{}");
  EXPECT_THAT(refusalOf("a.zarr"), mentions("no image or array"));
  storeImage("a.zarr/0", 2);
  EXPECT_THAT(volumeIn("a.zarr"), isStairsFrom(0));
  storeImage("a.zarr/1", 2, {"czyx", {1, 2, 2, 2}});
  EXPECT_THAT(refusalOf("a.zarr"), mentions("[dataset]"));
  store("a.zarr/.zattrs", R"({"bioformats2raw.layout": 3})");
  EXPECT_THAT(refusalOf("a.zarr"), mentions("[series]"));
  EXPECT_THAT(volumeIn("a.zarr", {.series = "1", .channel = 1}), isStairsFrom(1000));
  store("a.zarr/.zattrs", R"({"bioformats2raw.layout": 3, "plate": {}})");
  EXPECT_THAT(refusalOf("a.zarr"), mentions("plate of 2 images", "such as 0"));
}

TEST_F(ZarrFolder, SaysWhatIsWrongWithAnArray) {
  for (const auto& [changes, fault] : std::map<const char*, const char*>{
           {R"({"compressor": {"id": "jpegxl"}})", "\"jpegxl\" is not supported"},
           {R"({"filters": [{"id": "delta"}]})", "\"delta\" is not supported"},
           {R"({"dtype": "<c8"})", "not plain numbers"},
           {R"({"dtype": null})", "metadata is damaged"},
           {R"({"chunks": [2, 0, 2]})", "impossible sizes"},
           {R"({"chunks": [2, 2]})", "does not fit"},
           {R"({"shape": [-1, 3, 5]})", "impossible sizes"},
           {R"({"shape": [0, 3, 5]})", "empty"},
           {R"({"shape": [4000000000, 4000000000, 4000000000]})", "impossible sizes"},
           {R"({"dimension_separator": "/../"})", "unknown separator"}}) {
    storeVersion2("a");
    patch("a/.zarray", changes);
    EXPECT_THAT(refusalOf("a"), mentions(fault));
  }
  store("a/.zarray", "{\"shape\": " + std::string(1'000'000, '['));
  EXPECT_THAT(refusalOf("a"), mentions(".zarray is cut short"));
  storeVersion2("a");
  remove(folder / "a/0.0.0");
  create_symlink(folder / "not fetched", folder / "a/0.0.0");
  EXPECT_THAT(refusalOf("a"), mentions("leads nowhere"));
}

TEST_F(ZarrFolder, FollowsNoPathOutOfItsFolder) {
  storeImage("a.zarr", 2);
  storeVersion2("other");
  for (const std::string& path : Texts{"../other", "s0/../../other", folder / "other"}) {
    Json attributes = jsonIn("a.zarr/.zattrs");
    attributes["multiscales"][0]["datasets"][0]["path"] = path;
    store("a.zarr/.zattrs", attributes.dump());
    EXPECT_THAT(refusalOf("a.zarr"), mentions("not within the folder"));
  }
}

}  // namespace
}  // namespace warplens::test
