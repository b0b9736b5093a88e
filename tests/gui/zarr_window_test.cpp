// Scans that are folders, and the shape and place in which their masks are written.
#include "tests/gui/volume_test.hpp"

namespace warplens::test {
namespace {

class ZarrWindow : public VolumeTest {
 protected:
  static constexpr Shape shape{12, 9, 5};

  void SetUp() override {
    std::vector<std::uint8_t> values(voxelCount(shape));
    values[Box{{}, shape}.placeOf({6, 4, 2})] = 200;
    io::writeFile(Executor(Device::cpu), folder / "scan.zarr",
                  Volume{shape, hostArray(values), {{2, 2, 2}, "um"}});
    open(folder / "scan.zarr");
    setThresholds("50", "100");
  }

  void cropAlongX() {
    workspace.addStep(workspace.current(), "prepare", {{"crop-x", {4, 7}}});
    settle();
    press("Hysteresis");
  }
};

TEST_F(ZarrWindow, AddsMasksToTheScanUnderNamesOfTheirOwn) {
  cropAlongX();
  for (const char* name : {"scan.zarr/labels/hysteresis", "scan.zarr/labels/hysteresis-2"}) {
    answerNextQuestion("Into the &Scan's Folder…", [] { answerNextQuestion("OK"); });
    press("export");
    EXPECT_EQ(readVolume(name).shape, shape);
    EXPECT_EQ(std::ranges::count(hostValues(readVolume(name).values), 255), 1);
  }
}

TEST_F(ZarrWindow, WritesAMaskCroppedOrWholeAndSavesTheChoice) {
  cropAlongX();
  const auto exported = [&](const QString& answer, const char* name) {
    answerNextQuestion("To a &File…",
                       [&] { answerNextQuestion(answer, [&] { answerNextFileDialog(folder / name); }); });
    press("export");
    return readVolume(name);
  };
  EXPECT_EQ(exported("The &Whole Scan", "whole.nrrd").shape, shape);
  const Volume crop = exported("Only the C&rop", "crop.zarr");
  EXPECT_EQ(crop.shape, (Shape{4, 9, 5}));
  EXPECT_EQ(crop.geometry.origin, (Vector3{8, 0, 0}));

  folder.write("work.warplens", model::projectText(workspace.project(), folder / "work.warplens"));
  EXPECT_THAT(model::readProject(folder / "work.warplens").exports,
              testing::ElementsAre(testing::FieldsAre(testing::_, ".nrrd", false, false),
                                   testing::FieldsAre(testing::_, ".zarr", false, true)));
}

}  // namespace
}  // namespace warplens::test
