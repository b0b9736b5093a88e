// Applying the current steps to many files.
#include <QListWidget>

#include "app/gui/batch/batch_bar.hpp"
#include "app/gui/shell/data_list.hpp"
#include "app/remote/files/file_answers.hpp"
#include "tests/gui/project_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class BatchWindow : public ProjectTest {
 protected:
  void TearDown() override {
    qunsetenv("WARPLENS_ENGINE");
    ProjectTest::TearDown();
  }

  /// It has so many single voxels of that value.
  static Volume dots(Index count, std::uint8_t value = 200) {
    std::vector<std::uint8_t> values(48, 10);
    for (Index dot = 0; dot < count; ++dot) values[2 * dot] = value;
    return {{12, 2, 2}, hostArray(values)};
  }

  void writeScan(const std::string& name, const Volume& volume) {
    create_directories(folder / "scans");
    io::writeFile(Executor(Device::cpu), folder / "scans" / name, volume);
  }

  void findObjects() {
    openVolume(dots(2));
    setThresholds("50", "100");
    press("Objects");
  }

  /// `adjust` gets the dialog once the folder "scans" is listed in it.
  void start(const std::function<void(QWidget&)>& adjust = [](QWidget& /*dialog*/) {}) {
    onNextDialog([&](QWidget& dialog) {
      EXPECT_FALSE(find<QAbstractButton>(dialog, "Start").isEnabled());
      answerNextFileDialog(folder / "scans");
      click(find<QAbstractButton>(dialog, "Add Folder…"));
      waitUntil([&] { return find<QAbstractButton>(dialog, "Start").isEnabled(); });
      adjust(dialog);
      click(find<QAbstractButton>(dialog, "Start"));
    });
    rightClick(*find<gui::DataList>(window).viewport(), {30, 5});
    chooseFromPopup({"Apply Steps to Many Files…"});
  }

  gui::BatchRun* batch() { return window.findChild<gui::BatchBar*>()->run(); }

  void finish() {
    waitUntil([this] { return batch() == nullptr; });
    settle();
  }

  /// The engine is paused just before it is given the second of three files.
  void startAndHoldAtSecondFile() {
    findObjects();
    for (const int count : {1, 2, 3}) writeScan(std::format("{}.nrrd", count), dots(count));
    start();
    QObject::connect(batch(), &gui::BatchRun::progressed, batch(), [this] {
      if (batch()->files().size() == 1 && batch()->isTakingFiles()) kill(batch()->processId(), SIGSTOP);
    });
    waitUntil([this] { return batch()->files().size() == 1; });
    EXPECT_THAT(visibleText(window), mentions("File 2 of 3: 2.nrrd"));
  }

  std::vector<std::string> cells(const std::string& file, const std::string& name) {
    const auto table =
        std::get<Table>(io::readFile(Executor(Device::cpu), folder / "scans/batch-results" / file).data);
    const Column* column = table.find(name);
    std::vector<std::string> texts;
    for (Index row = 0; column != nullptr && row < table.rows(); ++row)
      texts.push_back(formatCell(*column, row));
    return texts;
  }

  const model::TableInfo& tableNamed(const std::string& name) {
    for (const gui::NodeId data : workspace.document().allData()) {
      if (workspace.document().at(data).name == name) return workspace.table(data)->info();
    }
    throw std::runtime_error("no tab is called " + name);
  }
};

TEST_F(BatchWindow, WarnsThatPickedPositionsAreTheSameInEveryFile) {
  findObjects();
  writeScan("1.nrrd", dots(3));
  workspace.addStep(workspace.current(), "pick", {{"at", {0, 0, 0}}});
  settle();
  start([](QWidget& dialog) {
    EXPECT_THAT(visibleText(dialog), mentions("same positions", "remove: Keep or delete objects."));
  });
  finish();
}

TEST_F(BatchWindow, GoesOnPastABadFileAndOpensTheTablesThatRunWrites) {
  findObjects();
  writeScan("s2.nrrd", dots(3));
  writeScan("s10.nrrd", dots(1));
  writeScan("unwanted.nrrd", dots(4));
  folder.write("scans/s1.nrrd", "NRRD0004\ntype: uchar\n");
  folder.write("scans/notes.csv", "a\n1\n");
  start([](QWidget& dialog) {
    EXPECT_THAT(visibleText(dialog), mentions("Hysteresis, Objects", "4 scans", "50 and 100"));
    find<QListWidget>(dialog).setCurrentRow(3);
    click(find<QAbstractButton>(dialog, "Remove"));
  });
  finish();
  EXPECT_THAT(visibleText(window), mentions("The batch of 3 files is done", "s1.nrrd failed: "));
  EXPECT_THAT(cells("per-file.csv", "file"), ElementsAre("s1.nrrd", "s2.nrrd", "s10.nrrd"));
  EXPECT_THAT(cells("per-file.csv", "objects_rows"), ElementsAre("", "3", "1"));
  EXPECT_EQ(workspace.document().at(workspace.current()).name, "per-file.csv");
  EXPECT_EQ(workspace.document().at(window.stepPage()->step()).analysis, "bars");
  EXPECT_EQ(workspace.state(window.stepPage()->step()).status, gui::Status::ready);

  EXPECT_EQ(workspace.profile(workspace.document().allData().back()).columnsByInterest.at(0), "diameter");

  saveAs("work.warplens");
  open(folder / "work.warplens");
  EXPECT_EQ(tableNamed("per-file.csv").rows, 3);
  EXPECT_EQ(tableNamed("per-file.csv").find("hysteresis_fraction")->kind, ColumnKind::number);
  EXPECT_EQ(tableNamed("pooled-objects.csv").rows, 4);
  EXPECT_NE(runInFolder("warplens-cli run work.warplens --source scan.nrrd --output-dir out "
                        "--input scans/s1.nrrd scans/s2.nrrd scans/s10.nrrd 2>&-"),
            0);
  for (const std::string name : {"per-file.csv", "pooled-objects.csv"})
    EXPECT_EQ(folder.read("out/" + name), folder.read("scans/batch-results/" + name));
}

TEST_F(BatchWindow, SuggestsThresholdsAnewAndReplacesNoEarlierResults) {
  findObjects();
  writeScan("faint.nrrd", dots(3, 30));
  start([](QWidget& dialog) { find<QAbstractButton>(dialog, "Suggested anew for each file").click(); });
  finish();
  showTab(0);
  start();
  finish();
  EXPECT_THAT(cells("per-file.csv", "objects_rows"), ElementsAre("3"));
  EXPECT_THAT(cells("../batch-results-2/per-file.csv", "objects_rows"), ElementsAre("0"));
  EXPECT_THAT(visibleText(window), mentions("No file gave a row for pooled-objects.csv"));
}

TEST_F(BatchWindow, FixesThresholdsThatWereLeftToBeSuggested) {
  findObjects();
  setThresholds("", "");
  const model::Json own =
      reportOf(workspace.findStep(workspace.current(), "hysteresis").value_or(gui::NodeId{}));
  writeScan("other.nrrd", {{12, 2, 2}, hostArray(std::vector<std::uint8_t>(48, 3))});
  start();
  finish();
  EXPECT_EQ(std::stod(cells("per-file.csv", "hysteresis_high").at(0)), own["high"]);
  EXPECT_THAT(cells("per-file.csv", "message").at(0), testing::Not(mentions("suggests")));
}

TEST_F(BatchWindow, KeepsWhatIsFinishedWhenCancelled) {
  startAndHoldAtSecondFile();
  showTab(0);
  enter("high", "250");  // The window still computes, and the batch keeps the steps that it started with.
  EXPECT_EQ(figure("Objects"), "0");
  const pid_t paused = batch()->processId();
  click(find<QAbstractButton>(window, "Cancel Batch"));
  finish();
  kill(paused, SIGCONT);  // On a server, it must run again to notice that its link has gone.
  EXPECT_THAT(visibleText(window), mentions("stopped after 1 of 3 files. Their results are kept"));
  EXPECT_THAT(cells("per-file.csv", "status"), ElementsAre("ok", "cancelled", "cancelled"));
  EXPECT_EQ(tableNamed("pooled-objects.csv").rows, 1);
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder / "scans/batch-results")), 2);
}

TEST_F(BatchWindow, LosesOnlyTheFileThatEndsItsEngine) {
  startAndHoldAtSecondFile();
  kill(batch()->processId(), SIGKILL);
  finish();
  EXPECT_THAT(visibleText(window), mentions("2.nrrd failed: the engine stopped, because ", " was killed"));
  EXPECT_THAT(cells("per-file.csv", "objects_rows"), ElementsAre("1", "", "3"));
}

TEST_F(BatchWindow, TriesAFileOnTheCpuIfTheGpuCannotTakeIt) {
  findObjects();
  writeScan("1.nrrd", dots(1));
  writeScan("2.nrrd", dots(2));
  const auto script =
      folder.writeScript("engine", std::format("[ \"$1\" != --build ] && mkdir \"$0.ran\" 2>&- && {} && "
                                               "echo '{}it is too large' >&2 && exit {}\n"
                                               "exec '{}' \"$@\"\n",
                                               greetIfLinked, model::lastWordsPrefix,
                                               model::tooLargeForGpuStatus, remote::engineProgram()));
  qputenv("WARPLENS_ENGINE", script.c_str());
  start();
  finish();
  EXPECT_THAT(cells("per-file.csv", "objects_rows"), ElementsAre("1", "2"));
  EXPECT_THAT(cells("per-file.csv", "message"), ElementsAre("it is too large, so the CPU was used", ""));
}

TEST_F(BatchWindow, PoolsTablesAndKeepsNamesAsText) {
  open(folder.write("own.csv", "x\n1\n2\n"));
  for (const std::string name : {"007", "1e3"}) {
    create_directories(folder / "scans" / name);
    io::writeFile(Executor(Device::cpu), folder / "scans" / name / "part.parquet",
                  Table{{{"x", hostArray(std::vector<double>{1, 2})}}});
  }
  start([](QWidget& dialog) {
    find<QAbstractButton>(dialog, "The Parquet files in a folder are the parts of one table").click();
    waitUntil([&] { return find<QAbstractButton>(dialog, "Start").isEnabled(); });
  });
  finish();
  EXPECT_THAT(cells("pooled-rows.csv", "file"), ElementsAre("1e3", "1e3", "007", "007"));
  EXPECT_EQ(tableNamed("per-file.csv").columns.front().kind, ColumnKind::text);
  EXPECT_EQ(tableNamed("pooled-rows.csv").columns.front().kind, ColumnKind::text);
}

TEST(FindInputs, TellsFoldersOfScansFromScansThatAreFolders) {
  const ScratchFolder folder;
  for (const char* name : {"a.mhd", "a.raw", "mask.nrrd", "notes.csv", "b/1.tif", "b/2.tif", "c.zarr/0/0.png",
                           "d/e.nii.gz", "d/.e.nii", "old/per-file.csv", "old/x.nrrd"}) {
    create_directories((folder / name).parent_path());
    folder.write(name, "x");
  }
  create_directory_symlink(folder.path(), folder / "d/loop");
  const auto found = [&](DataKind kind, bool joinsParts) {
    std::vector<std::string> names;
    for (const auto& input :
         remote::findInputs({{folder.path()}, {kind, joinsParts, {folder / "mask.nrrd"}}}, [] {}))
      names.push_back(input.path.lexically_relative(folder.path()));
    return names;
  };
  EXPECT_THAT(found(DataKind::volume, true), ElementsAre("a.mhd", "b", "c.zarr", "d/e.nii.gz"));
  EXPECT_THAT(found(DataKind::volume, false),
              ElementsAre("a.mhd", "b/1.tif", "b/2.tif", "c.zarr", "d/e.nii.gz"));
  EXPECT_THAT(found(DataKind::table, false), ElementsAre("notes.csv"));
}

}  // namespace
}  // namespace warplens::test
