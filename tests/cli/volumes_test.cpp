// The volume commands, with the fields and files that they give.
#include <cstring>

#include "app/io/files.hpp"
#include "tests/cli/command_line.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

class VolumeCommands : public CommandLine {
 protected:
  static constexpr Shape shape{6, 3, 2};

  /// Two objects, of two voxels and of one, and a faint voxel apart. The index runs to the patient's right.
  VolumeCommands() {
    std::vector<std::uint8_t> values(voxelCount(shape), 10);
    values[6] = values[35] = 200;
    values[7] = values[4] = 100;
    io::writeFile(Executor(Device::cpu), folder / "v.nrrd", Volume{shape, hostArray(values), geometry});
  }

  [[nodiscard]] Volume written(const char* name) const {
    return std::get<Volume>(io::readFile(Executor(Device::cpu), folder / name).data);
  }

  Geometry geometry{.spacing = {1, 2, 3},
                    .unit = "mm",
                    .origin = {10, 0, 0},
                    .direction = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                    .anatomical = true};
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(VolumeCommands);

TEST_P(VolumeCommands, SegmentInEachWay) {
  const std::string command = "hysteresis v.nrrd --low 50 --high 150 ";
  expectReport(command + "--output-profile p.csv", R"({"foreground": 3, "volume": 18, "unit": "mm"})");
  EXPECT_THAT(folder.read("p.csv"), mentions("fraction_z", "\n3,0,,\n"));
  expectReport(command + "--spacing 1,1,0.5 --unit um --keep-largest",
               R"({"foreground": 2, "volume": 1, "unit": "um"})");
  expectReport(command + "--spacing 2", R"({"volume": 24})");
  expectReport(command + "--dark", R"({"foreground": 34, "white": 32, "black": 2})");
  expectReport(command + "--mode vote --seed 3", R"({"foreground": 2, "rounds": 1, "coin_flips": 0})");
  expectReport(command + "--median 3", R"({"foreground": 0})");
}

TEST_P(VolumeCommands, WriteAMaskOrLabelsInTheShapeOfTheCropIfAsked) {
  const std::string command = "components v.nrrd --low 50 --high 150 --crop-x 3,5 --keep-crop ";
  expectReport(command + "--labels l.nrrd --output-mask m.nii", R"({"components": 1})");
  for (const char* name : {"l.nrrd", "m.nii"}) {
    EXPECT_EQ(written(name).shape, (Shape{3, 3, 2}));
    EXPECT_EQ(written(name).geometry.origin, (Vector3{7, 0, 0}));
    EXPECT_GT(hostValues(written(name).values).back(), 0);
  }
}

TEST_P(VolumeCommands, AddLabelsToTheZarrThatTheyRead) {
  expectReport("prepare v.nrrd -o v.zarr", R"({"unit": "mm"})");
  const std::string command = "components v.zarr --level 0 --low 50 --high 150 --labels v.zarr";
  for (int time = 0; time < 2; ++time) expectReport(command + "/labels/cells", R"({"components": 2})");
  EXPECT_EQ(hostValues(written("v.zarr/labels/cells").values).back(), 2);
  EXPECT_THAT(run(command), FieldsAre(2, "", mentions("is an input")));
  EXPECT_THAT(run(command + "/labels/part --crop-x 3,5 --keep-crop"),
              FieldsAre(1, "", mentions("3 × 3 × 2")));
}

TEST_P(VolumeCommands, SuggestTheThresholdsThatAreNotGivenAndReportThem) {
  for (const std::string command : {"hysteresis v.nrrd", "components v.nrrd"}) {
    const Exit exit = run(command + " --json");
    const auto report = nlohmann::json::parse(exit.output);
    EXPECT_THAT(exit.errors, mentions("as the histogram suggests"));
    EXPECT_GT(report["low"], 10);
    EXPECT_LT(report["high"], 200);
    expectReport(command + " --low " + report["low"].dump() + " --high " + report["high"].dump(),
                 nlohmann::json{{"foreground", report["foreground"]}}.dump().c_str());
  }
  expectReport("hysteresis v.nrrd --high 150", R"({"high": 150, "foreground": 3})");
}

TEST_P(VolumeCommands, MeasureObjectsAndWriteTheirLabelsInTheFilesGeometry) {
  const std::string command = "components v.nrrd --low 50 --high 150 ";
  expectReport(command + "-o t.csv", R"({"components": 2, "largest": 2})");
  EXPECT_THAT(folder.read("t.csv"),
              mentions("\n1,2,12,", ",150,100,200,0.5,1,0,9.5,2,0,0,1,0,1,1,0,true,\"mm\",50,300,"));
  expectReport(command + "--min-voxels 3 -o none.csv", R"({"components": 0, "largest": 0})");
  EXPECT_EQ(std::ranges::count(folder.read("none.csv"), '\n'), 1);

  expectReport(command + "--crop-x 1,5 --labels l.nrrd --output-mask m.nii", R"({"components": 1})");
  Doubles expected(voxelCount(shape));
  expected[35] = 1;
  EXPECT_EQ(hostValues(written("l.nrrd").values), expected);
  EXPECT_EQ(written("l.nrrd").geometry, geometry);
  EXPECT_EQ(hostValues(written("m.nii").values)[35], 255);
}

TEST_P(VolumeCommands, WriteTheSurfaceWhereTheObjectIs) {
  // One voxel, at (5, 4, 3) in the world, gives an octahedron.
  const std::string command = "hysteresis v.nrrd --low 50 --high 150 --crop-z 1,1 --output-surface ";
  expectReport(command + "s.stl", "{\"foreground\": 1}");
  const std::string stl = folder.read("s.stl");
  ASSERT_EQ(stl.size(), 84 + 8 * 50);
  EXPECT_THAT(stl.substr(80, 4), ElementsAre(8, 0, 0, 0));
  std::array<float, 12> facet{};
  std::memcpy(facet.data(), &stl[84], sizeof(facet));
  EXPECT_GT(facet[0] * (facet[3] - 5) + facet[1] * (facet[4] - 4) + facet[2] * (facet[5] - 3), 0.4);

  expectReport(command + "s.ply", "{\"foreground\": 1}");
  const std::string ply = folder.read("s.ply");
  EXPECT_THAT(ply, mentions("element vertex 6\n", "element face 8\n"));
  const std::size_t body = ply.find("end_header\n") + 11;
  std::array<std::array<float, 3>, 6> vertices{};
  ASSERT_EQ(ply.size(), body + sizeof(vertices) + 8UL * 13);
  std::memcpy(vertices.data(), &ply[body], sizeof(vertices));
  EXPECT_THAT(std::ranges::min(vertices), ElementsAre(4.5, 4, 3));

  EXPECT_THAT(run(command + "s.csv"), FieldsAre(2, "", mentions(".stl, .ply")));
  EXPECT_THAT(run("info s.stl"), FieldsAre(1, "", mentions("not opened")));
}

TEST_P(VolumeCommands, PrepareSuggestAndCluster) {
  expectReport("prepare v.nrrd --crop-x 2,3 --gaussian 1 --keep-fractions -o p.nrrd",
               R"({"shape": [2, 3, 2], "origin": [8, 0, 0], "type": "float32"})");
  EXPECT_THAT(hostValues(written("p.nrrd").values), testing::Each(10));
  expectReport("prepare v.nrrd --background 2 -o b.nrrd", R"({"type": "uint8"})");
  EXPECT_THAT(hostValues(written("b.nrrd").values), testing::IsSupersetOf({0.0, 90.0, 190.0}));
  expectReport("prepare v.nrrd --denoise --denoise-strength 2 --flatten -o f.nrrd", R"({"type": "uint8"})");
  expectReport("thresholds v.nrrd", R"({"sizes": [32, 2, 2]})");
  expectReport(
      "kmeans v.nrrd -k 3 --crop-z 0,0 -o k.nrrd",
      R"({"centers": [[10], [100], [200]], "sizes": [15, 2, 1], "thresholds": [55, 150], "inertia": 0})");
  const Doubles clusters = hostValues(written("k.nrrd").values);
  EXPECT_THAT((std::array{clusters[0], clusters[4], clusters[6], clusters[35]}), ElementsAre(0, 1, 2, 255));
}

TEST_P(VolumeCommands, NameTheOptionThatIsWrong) {
  folder.write("t.csv", "x\n1\n2\n");
  EXPECT_THAT(run("info v.nrrd --crop-y 0,3"), FieldsAre(1, "", mentions("0 to 2", "--crop-y")));
  EXPECT_THAT(run("info v.nrrd --crop-y 2,1"), FieldsAre(2, "", mentions("--crop-y")));
  EXPECT_THAT(run("histogram t.csv --gaussian 1"), FieldsAre(1, "", mentions("only a volume", "--gaussian")));
  EXPECT_THAT(run("thresholds v.nrrd --classes 4"), FieldsAre(1, "", mentions("--classes")));
  EXPECT_THAT(run("kmeans v.nrrd -k 2 --output-centers c.csv"), FieldsAre(2, "", mentions("only a table")));
  EXPECT_THAT(run("kmeans v.nrrd -k 2 --standardize").errors, mentions("--standardize has no bearing"));
}

}  // namespace
}  // namespace warplens::test
