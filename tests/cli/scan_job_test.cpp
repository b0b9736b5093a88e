// The commands that refine, limit and measure a mask.
#include "app/io/files.hpp"
#include "tests/cli/command_line.hpp"
#include "tests/support/phantoms.hpp"

namespace warplens::test {
namespace {

class ScanCommands : public CommandLine {
 protected:
  void write(const char* name, const Volume& volume) const {
    io::writeFile(Executor(Device::cpu), folder / name, volume);
  }

  [[nodiscard]] nlohmann::json report(const std::string& arguments) const {
    const Exit exit = run(arguments + " --json");
    EXPECT_EQ(exit.status, 0) << exit.errors;
    return nlohmann::json::parse(exit.output);
  }

  [[nodiscard]] Doubles column(const char* file, const char* name) const {
    return hostValues(
        std::get<Table>(io::readFile(Executor(Device::cpu), folder / file).data).find(name)->values);
  }

  void writeGrainMask(const Geometry& geometry = {}) const {
    write("mask.nrrd", phantom(grainsShape, [](const Vector3& at) { return grainAt(at) > 0; }, geometry));
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ScanCommands);

TEST_P(ScanCommands, GiveThePorosityOfARegionAndNotOfTheAirAroundIt) {
  write("core.nrrd", core());
  EXPECT_EQ(report("region core.nrrd --center 20,20 --radius 15 -o region.nrrd")["foreground"], coreVoxels);
  EXPECT_EQ(report("hysteresis core.nrrd --dark --low 100 --high 100 --within region.nrrd")["fraction"],
            1123.0 / coreVoxels);
  expectReport("hysteresis core.nrrd --low 100 --high 100 --within region.nrrd --fill-holes -o solid.nrrd",
               R"({"black": 1123})");
  expectReport("hysteresis core.nrrd --low 100 --high 100 -o solid.nrrd", R"({"white": 27237})");

  const auto pores = report("porosity solid.nrrd --within region.nrrd");
  EXPECT_EQ(pores["open"], 1000.0 / coreVoxels);
  EXPECT_EQ(pores["closed"], 123.0 / coreVoxels);
  EXPECT_EQ(pores["connects_z"], true);
  EXPECT_EQ(pores["connects_x"], false);
  EXPECT_NEAR(report("region core.nrrd --kind envelope --radius 6")["foreground"].get<double>(), coreVoxels,
              60);

  expectReport("components core.nrrd --dark --low 100 --high 100 --within region.nrrd -o pores.csv",
               R"({"components": 2})");
  EXPECT_EQ(column("pores.csv", "spans_z"), (Doubles{1, 0}));
  expectReport("kmeans core.nrrd -k 2 --within region.nrrd", R"({"sizes": [1123, 27237]})");
  expectReport("phase core.nrrd -k 2 --cluster 0 --within region.nrrd", R"({"foreground": 1123})");
  expectReport("histogram core.nrrd --bins 2 --within region.nrrd", R"({"counts": [1123, 27237]})");
  expectReport("thresholds core.nrrd --classes 2 --within region.nrrd", R"({"sizes": [1123, 27237]})");
}

TEST_P(ScanCommands, TakeMissingVoxelsForNeitherPoresNorSolid) {
  // From the bottom, there are four missing slices, three of solid and one of pores.
  std::vector<float> values(128, 1);
  std::fill_n(values.begin(), 64, std::numeric_limits<float>::quiet_NaN());
  std::fill_n(values.rbegin(), 16, 0.0F);
  write("gaps.nrrd", {{4, 4, 8}, hostArray(values)});
  expectReport("porosity gaps.nrrd", R"({"porosity": 0.25, "foreground": 16})");
  EXPECT_THAT(run("porosity gaps.nrrd").errors, mentions("64 missing voxels"));
  EXPECT_THAT(run("porosity gaps.nrrd --crop-z 0,3").errors, mentions("all of its voxels are missing"));
  expectReport("distance gaps.nrrd --invert", R"({"foreground": 16, "max": 1})");
  EXPECT_THAT(run("thickness gaps.nrrd --invert").output, mentions("Background", "16 (25.0 %)"));
}

TEST_P(ScanCommands, SuggestAThresholdHalfwayUpTheEdgesOfASmoothedMask) {
  const auto isPore = [](const Vector3& at) {
    const auto within = [&](double cell) {
      return Vector3{std::fmod(at[0], cell), std::fmod(at[1], cell), std::fmod(at[2], cell)};
    };
    return at[2] < 20 ? isInBall(within(5), {2, 2, 2}, 1) : isInBall(within(20), {10, 10, 10}, 8);
  };
  write("dark.nrrd", phantom({40, 40, 40}, [&](const Vector3& at) { return isPore(at) ? 50 : 200; }));
  write("bright.nrrd", phantom({40, 40, 40}, [&](const Vector3& at) { return isPore(at) ? 200 : 50; }));
  for (const std::string scan : {"dark.nrrd", "bright.nrrd", "dark.nrrd --keep-fractions"}) {
    EXPECT_NEAR(report("hysteresis " + scan + " --gaussian 1")["low"].get<double>(), 125, 1) << scan;
    EXPECT_NEAR(report("hysteresis " + scan + " --gaussian 1 --dark")["high"].get<double>(), 125, 1) << scan;
  }
}

TEST_P(ScanCommands, TakeNothingBeyondARegionForBackground) {
  write("slab.nrrd", phantom({30, 30, 20}, [](const Vector3& at) { return at[2] >= 5 && at[2] < 14; }));
  expectReport("region slab.nrrd --kind box --box-x 10,12 -o strip.nrrd", R"({"foreground": 1800})");
  expectReport("thickness slab.nrrd --within strip.nrrd", R"({"mean": 10, "max": 10, "foreground": 810})");
  expectReport("morph slab.nrrd --operation erode --radius 2 --within strip.nrrd", R"({"foreground": 450})");
  expectReport("morph slab.nrrd --operation close --radius 2 --within strip.nrrd", R"({"foreground": 810})");
  expectReport("distance slab.nrrd --invert", R"({"max": 6})");
}

TEST_P(ScanCommands, SplitPickAndMeasureInAnotherChannel) {
  writeGrainMask();
  writeStainedGrains(folder / "stained.nrrd");
  const auto parts = report("split mask.nrrd -o labels.nrrd");
  EXPECT_EQ(parts["objects"], 3);
  EXPECT_NEAR(parts["d50"].get<double>(), 13.9, 0.2);
  // The crop cuts the first of the two that touch, and the second must stay.
  expectReport("split mask.nrrd --crop-x 5,43 --drop-border", R"({"objects": 2})");
  expectReport("components stained.nrrd --channel 0 --split 1", R"({"components": 3})");
  expectReport("measure stained.nrrd --channel 1 --objects labels.nrrd -o stain.csv", R"({"objects": 3})");
  EXPECT_THAT(column("stain.csv", "mean"), testing::Pointwise(testing::DoubleNear(0.5), Doubles{30, 60, 90}));
  expectReport("measure stained.nrrd --channel 0 --objects labels.nrrd --crop-x 30,43 -o part.csv",
               R"({"objects": 1})");
  EXPECT_EQ(column("part.csv", "label"), Doubles{3});
  EXPECT_EQ(column("part.csv", "centroid_x"), Doubles{36});

  expectReport("pick mask.nrrd --condition 'diameter < 10'", R"({"objects": 1, "deleted": 1})");
  expectReport("pick mask.nrrd --action keep --at 36,12,10", R"({"foreground": 257})");
  expectReport("import stained.nrrd --channel 0 --from labels.nrrd", R"({"objects": 3})");
}

TEST_P(ScanCommands, PaintMeasureALineAndMakeAMesh) {
  writeGrainMask({.spacing = {2, 2, 2}, .unit = "um"});
  expectReport(
      R"(paint mask.nrrd --strokes '[{"tool": "brush", "effect": "keep", "radius": 5, "points": [36, 12, 10]}]')",
      R"({"foreground": 257, "added": 0})");
  EXPECT_THAT(run("paint mask.nrrd --strokes '[{'").errors, mentions("strokes", "JSON"));
  expectReport("ruler mask.nrrd --from 30,12,10 --to 33,16,10 -o line.csv",
               R"({"length": 10, "unit": "um"})");
  EXPECT_EQ(column("line.csv", "distance"), (Doubles{0, 2, 4, 6, 8, 10}));
  const auto mesh = report("mesh mask.nrrd --keep 50 -o grains.stl");
  EXPECT_NEAR(mesh["volume_change"].get<double>(), 0, 0.03);
  EXPECT_EQ(file_size(folder / "grains.stl"), 84 + 50 * mesh["triangles"].get<std::size_t>());
}

TEST_P(ScanCommands, RefuseASecondVolumeThatDoesNotFitAndNameIt) {
  const Geometry geometry{.spacing = {2, 2, 2}, .unit = "mm", .origin = {5, 0, 0}};
  write("scan.nrrd", grains(geometry));
  const auto errorWith = [&](const Geometry& other) {
    writeGrainMask(other);
    return run("hysteresis scan.nrrd --low 50 --high 50 --within mask.nrrd").errors;
  };
  EXPECT_EQ(errorWith({}), "");
  EXPECT_EQ(errorWith({.spacing = {2000, 2000, 2010}, .unit = "um", .origin = {5010, 0, 0}}), "");
  EXPECT_THAT(errorWith({.spacing = {2, 2, 2.1}, .unit = "mm"}), mentions("mask.nrrd", "2.1"));
  EXPECT_THAT(errorWith({.spacing = {2, 2, 2}, .unit = "mm", .origin = {5.1, 0, 0}}),
              mentions("mask.nrrd", "elsewhere"));
  write("core.nrrd", core());
  EXPECT_THAT(run("combine scan.nrrd --with core.nrrd").errors, mentions("core.nrrd", "41 × 41 × 40"));
  EXPECT_THAT(run("hysteresis scan.nrrd --within mask.nrrd -o mask.nrrd").errors, mentions("is an input"));
}

TEST_P(ScanCommands, TellWhenAMaskWithNoPlacementIsLaidOnAScanThatHasOne) {
  const auto notesWith = [&](const Geometry& scan) {
    write("scan.nrrd", grains(scan));
    return run("measure scan.nrrd --objects mask.nrrd").errors;
  };
  writeGrainMask({.anatomical = true});
  EXPECT_EQ(notesWith({.anatomical = true}), "");
  EXPECT_THAT(notesWith({.direction = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, .anatomical = true}),
              mentions("note", "mask.nrrd", "voxel by voxel"));
  EXPECT_THAT(notesWith({.origin = {5, 0, 0}, .anatomical = true}), mentions("voxel by voxel"));
}

}  // namespace
}  // namespace warplens::test
