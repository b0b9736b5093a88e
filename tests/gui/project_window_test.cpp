#include <QClipboard>
#include <QProcess>

#include "app/model/catalogue.hpp"
#include "app/model/edits.hpp"
#include "tests/gui/project_test.hpp"

namespace warplens::test {
namespace {

using testing::Not;

class Projects : public ProjectTest {
 protected:
  void exportAs(const gui::Output& output, const std::string& name) {
    std::filesystem::create_directory(folder / "clicked");
    gui::write(workspace, output, folder / "clicked" / name);
    settle();
  }

  /// The command that the window gives for the form's step must write what its Export does.
  void expectCommandRepeats(const std::string& written, bool isOfCrop = false) {
    const auto answerWhere = [&] {
      answerNextFileDialog(folder / ("exported" + std::filesystem::path(written).extension().string()));
    };
    isOfCrop ? answerNextQuestion("The &Whole Scan", answerWhere) : answerWhere();
    press("export");
    chooseFromMenu(window, "More", "Copy as Command");
    const std::string command = QApplication::clipboard()->text().toStdString();
    EXPECT_EQ(runInFolder(command + " 2>&1"), 0) << command;
    EXPECT_EQ(runInFolder("cmp exported.* " + written + " && rm exported.*"), 0) << command;
  }
};

TEST_F(Projects, ReplayToTheVeryFilesThatTheWindowExports) {
  openPoints();
  addKMeans("2");
  const gui::NodeId clustering = window.stepPage()->step();
  addStepNamed("Derive");
  enter("expression", "x / 3 + cluster");
  selectWhere("cluster == 1 or x < 1.2");
  exportAs(outputOf(workspace, {clustering}), "points-kmeans.parquet");
  exportAs(outputOf(workspace, {clustering, "centers"}), "points-kmeans-centers.csv");
  exportAs(outputOf(workspace, {workspace.current(), model::Port::selection}), "points-selection.xlsx");
  chooseFromMenu(window, "Selection", "Open as a Table");
  addStepNamed("PCA");
  exportAs(outputOf(workspace, {window.stepPage()->step()}), "points-selection-pca.csv");

  generate({{"kind", "vessels"}, {"shape", {40, 36, 30}}},
           gui::FirstStep{"hysteresis", {{"low", 0.22}, {"high", 0.6}, {"mode", "vote"}, {"seed", 3}}});
  const gui::NodeId segmenting = window.stepPage()->step();
  workspace.addStep(workspace.current(), "prepare", {{"median", 3}, {"crop-z", {2, 25}}});
  press("Objects");
  exportAs(outputOf(workspace, {segmenting}), "Generated-hysteresis.nii.gz");
  exportAs(outputOf(workspace, {segmenting, "surface"}), "Generated-hysteresis-surface.stl");
  exportAs(outputOf(workspace, {workspace.document().objectsOf(workspace.current()).value_or(gui::NodeId{}),
                                model::Port::table}),
           "Generated-objects-table.arrow");
  saveAs("work.warplens");

  EXPECT_EQ(runInFolder("env -u DISPLAY warplens-cli run work.warplens --output-dir replayed"), 0);
  EXPECT_EQ(runInFolder("test $(ls clicked | wc -l) = 7 && for name in $(ls clicked); do cmp clicked/$name "
                        "replayed/$name >&2 || exit 1; done"),
            0);
}

TEST_F(Projects, ComeBackWithTheSameResultsAndViews) {
  open(copySampleProject(folder));
  EXPECT_EQ(tabCount(), 6);
  EXPECT_EQ(reports().dump().find("not ready"), std::string::npos);
  EXPECT_THAT(visibleText(window), testing::AllOf(mentions("2 of 6 selected"), Not(mentions("has changed"))));
  EXPECT_EQ(condition().text(), "total > 100");
  EXPECT_EQ(figure("Clusters"), "2");
  EXPECT_EQ(scatter().picture().y.title, "total");
  EXPECT_EQ(widgets::Plot::rangeOf(scatter().xAxis), (Interval{1, 100}));
  EXPECT_FALSE(window.keeper().hasUnsavedWork());
  workspace.activate(gui::NodeId{8});
  settle();
  EXPECT_EQ(find<QComboBox>(window, "Overlay").currentText(), "Outline");
  EXPECT_EQ(scene().pose().zoom, 1.5);

  turnWheel(scene(), {50, 50}, 2);
  settle();
  const model::Json results = reports();
  saveAs("again.warplens");
  const QImage before = window.centralWidget()->findChild<widgets::SliceView*>()->grab().toImage();
  pressKeys("Ctrl+N");
  EXPECT_EQ(window.currentTab(), nullptr);
  open(folder / "again.warplens");
  EXPECT_EQ(reports(), results);
  EXPECT_EQ(window.centralWidget()->findChild<widgets::SliceView*>()->grab().toImage(), before);
  saveAs("third.warplens");
  EXPECT_EQ(folder.read("third.warplens"), folder.read("again.warplens"));
}

TEST_F(Projects, OfFormat2OpenWithEveryKindOfStep) {
  open(copyProjectOfEveryStep(folder));
  EXPECT_THAT(workspace.loader().failedData(), testing::IsEmpty());
  EXPECT_THAT(visibleText(window), Not(mentions("has changed")));
  const model::Document document = workspace.document();
  for (const model::Node& node : document.nodes()) {
    if (node.isOff || !document.shows(node.id)) continue;
    ASSERT_EQ(workspace.state(node.id).status, gui::Status::ready) << node.analysis;
    workspace.activate(node.id);
    settle();
  }
  saveAs("again.warplens");
  EXPECT_EQ(model::readProject(folder / "again.warplens").document, workspace.document());
}

TEST_F(Projects, GiveDefaultColumnsTheSameMeaningAsAReplay) {
  folder.write("t.csv", "x,y\n1.5,4.5\n2.5,1.5\n3.5,2.5\n0.5,0.5\n");
  open(folder.write("work.warplens", R"({"format": "warplens", "version": 1,
      "sources": [{"id": 1, "name": "t.csv", "path": "t.csv"}],
      "steps": [{"id": 2, "source": 1, "analysis": "derive", "parameters": {"name": "big", "expression": "x * 99.5"}},
                {"id": 3, "source": 1, "analysis": "pca", "parameters": {}}]})"));
  workspace.activate(workspace.findStep(workspace.current(), "pca").value_or(gui::NodeId{}));
  settle();
  EXPECT_EQ(figure("PC1"), "100.0 % of the variance");
  exportTo("clicked.csv");
  EXPECT_EQ(runInFolder("warplens-cli run work.warplens --output-dir out && cmp clicked.csv out/t-pca.csv"),
            0);
}

TEST_F(Projects, OpenQuicklyWithALongChainOfSteps) {
  model::Project project;
  const gui::NodeId data =
      project.document.add({.name = "t.csv", .path = folder.write("t.csv", "c0\n1\n2\n"), .wasOpened = true});
  for (int step = 1; step <= 200; ++step) {
    addStep(project.document, data, model::findAnalysis("derive"),
            {{"name", std::format("c{}", step)}, {"expression", std::format("c{} + 1", step - 1)}});
  }
  QElapsedTimer clock;
  clock.start();
  open(folder.write("chain.warplens", model::projectText(project, folder / "chain.warplens")));
  EXPECT_LT(clock.elapsed(), 3000);
  workspace.activate(workspace.document().stepsOf(data).back());
  settle();
  EXPECT_EQ(figure("Maximum"), "202");
}

TEST_F(Projects, AskWhereAMovedFileIsAndKeepItsStepsMeanwhile) {
  const auto path = copySampleProject(folder);
  const auto nodes = std::ranges::distance(model::readProject(path).document.nodes());
  ASSERT_EQ(runInFolder("mkdir moved && mv dots.nrrd moved && mv shop.csv moved/renamed.csv"), 0);
  open(path);
  EXPECT_EQ(tabCount(), 2);
  EXPECT_THAT(visibleText(window), mentions("shop.csv is no longer at", "dots.nrrd is no longer at"));
  pressKeys("Ctrl+S");
  EXPECT_EQ(std::ranges::distance(model::readProject(path).document.nodes()), nodes);

  answerNextFileDialog(folder / "moved/renamed.csv");
  press("Locate…");
  EXPECT_EQ(tabCount(), 6);
  EXPECT_EQ(reports().dump().find("not ready"), std::string::npos);
  pressKeys("Ctrl+S");
  EXPECT_THAT(folder.read("everything.warplens"),
              testing::AllOf(mentions("moved/dots.nrrd", "moved/renamed.csv"),
                             Not(mentions("\"path\": \"shop.csv"))));
}

TEST_F(Projects, NameATableThatCannotBeMadeUntilItsStepIsMended) {
  openPoints();
  addStepNamed("Derive");
  enter("expression", "x * 2");
  const gui::NodeId step = window.stepPage()->step();
  selectWhere("derived > 5");
  chooseFromMenu(window, "Selection", "Open as a Table");
  workspace.session().setParameters(step, {{"expression", "x *"}});
  saveAs("work.warplens");
  pressKeys("Ctrl+N");
  open(folder / "work.warplens");
  EXPECT_THAT(visibleText(window),
              mentions("Cannot open points selection: it has the rows where derived > 5, but"));
  workspace.session().setParameters(step, {{"expression", "x"}});
  settle();
  EXPECT_EQ(tabCount(), 2);
  EXPECT_THAT(visibleText(window),
              testing::AllOf(mentions("3 rows, 4 columns"), Not(mentions("Cannot open"))));
}

TEST_F(Projects, FlagAChangedFileAndOneOfAnotherKind) {
  const auto path = copySampleProject(folder);
  folder.write("shop.csv", folder.read("shop.csv") + "tea,1,1,2026-03-01\n");
  open(path);
  EXPECT_THAT(visibleText(window), mentions("shop.csv has changed", "2 of 7 selected"));

  folder.write("odd.warplens", QString::fromStdString(folder.read("everything.warplens"))
                                   .replace("dots.nrrd", "centres.csv")
                                   .toStdString());
  open(folder / "odd.warplens");
  EXPECT_THAT(visibleText(window), mentions("it is a table, which Hysteresis cannot take"));
  press("Remove");
  EXPECT_EQ(workspace.document().allData().size(), 4);
}

TEST_F(Projects, LeaveTheWorkAloneIfTheyCannotBeReadOrWritten) {
  openPoints();
  addKMeans("2");
  open(folder.write("new.warplens", R"({"format": "warplens", "version": 99})"));
  EXPECT_THAT(visibleText(window), mentions("newer WarpLens"));
  EXPECT_EQ(figure("Clusters"), "2");

  std::filesystem::create_directory(folder / "gone");
  saveAs("gone/work.warplens");
  std::filesystem::remove_all(folder / "gone");
  enter("k", "3");
  answerNextQuestion("Save");
  EXPECT_FALSE(window.close());
  EXPECT_THAT(visibleText(window), mentions("Cannot write", "does not exist"));
}

TEST_F(Projects, AreOfferedBeforeWorkIsDiscarded) {
  openPoints();
  EXPECT_FALSE(window.keeper().hasUnsavedWork());
  addKMeans("2");
  answerNextQuestion("Cancel");
  pressKeys("Ctrl+N");
  EXPECT_EQ(figure("Clusters"), "2");

  saveAs("work.warplens");
  EXPECT_EQ(window.windowTitle(), "points.csv – work.warplens – WarpLens");
  selectWhere("x > 5");
  EXPECT_EQ(window.windowTitle(), "points.csv – work.warplens* – WarpLens");
  undo();
  EXPECT_FALSE(window.keeper().hasUnsavedWork());
  redo();
  answerNextQuestion("&Discard");
  EXPECT_TRUE(window.close());
  EXPECT_THAT(folder.read("work.warplens"), Not(mentions("x > 5")));
}

TEST_F(Projects, ThatAnotherWindowHasSavedAreNotReplacedUnasked) {
  openPoints();
  saveAs("work.warplens");
  const std::string theirs = folder.read("work.warplens") + '\n';
  folder.write("work.warplens", theirs);
  addKMeans("2");
  answerNextQuestion("Cancel");
  pressKeys("Ctrl+S");
  EXPECT_EQ(folder.read("work.warplens"), theirs);
  EXPECT_TRUE(window.keeper().hasUnsavedWork());

  answerNextQuestion("&Replace");
  pressKeys("Ctrl+S");
  enter("k", "3");
  pressKeys("Ctrl+S");
  EXPECT_THAT(folder.read("work.warplens"), mentions("\"k\": 3"));
}

TEST_F(Projects, KeepEachClustersNumberThroughOtherSeedsAndInReplay) {
  generate({{"kind", "blobs"}, {"rows", 3000}, {"blobs", 5}, {"extent", 200}},
           gui::FirstStep{"kmeans", {{"k", 5}}});
  const gui::NodeId step = window.stepPage()->step();
  const auto centers = [&] { return reportOf(step)["centers"]; };
  const model::Json first = centers();
  for (const char* seed : {"1", "2", "3"}) {
    workspace.session().endGesture();
    enter("seed", seed);
    EXPECT_EQ(centers(), first) << seed;
  }
  undo();
  EXPECT_EQ(centers(), first);
  exportTo("clicked.csv");
  saveAs("work.warplens");
  EXPECT_EQ(
      runInFolder(
          "warplens-cli run work.warplens --output-dir out && cmp clicked.csv out/Generated-kmeans.csv"),
      0);
}

TEST_F(Projects, WarnBeforeAnExportReplacesTheOpenFile) {
  openPoints();
  addKMeans("2");
  const std::string rows = folder.read("points.csv");
  const auto exportOntoInput = [this](const QString& answer) {
    onNextDialog([=, this](QWidget& files) {
      answerNextQuestion("&Yes", [=] { answerNextQuestion(answer); });
      auto& name = find<QLineEdit>(files, "fileNameEdit");
      name.setText(QString::fromStdString(folder / "points.csv"));
      QTest::keyClick(&name, Qt::Key_Return);
    });
    press("export");
  };
  exportOntoInput("Cancel");
  EXPECT_EQ(folder.read("points.csv"), rows);
  exportOntoInput("&Replace the Input");
  EXPECT_THAT(folder.read("points.csv"), mentions("cluster"));
}

TEST_F(Projects, AreAutosavedInTheBackground) {
  openPoints();
  addKMeans("2");
  EXPECT_TRUE(QTest::qWaitFor(
      [&] { return runInFolder(R"(grep -qs kmeans "$XDG_DATA_HOME"/WarpLens/autosave/*.warplens)") == 0; },
      20'000));
  saveAs("work.warplens");
  EXPECT_NE(runInFolder(R"(grep -qs kmeans "$XDG_DATA_HOME"/WarpLens/autosave/*.warplens)"), 0);
}

TEST_F(Projects, AreRecoveredAfterAKill) {
  openPoints();
  saveAs("work.warplens");
  addKMeans("2");
  window.keeper().autosave();
  window.keeper().offerRecovery();
  EXPECT_THAT(visibleText(window), Not(mentions("can be recovered")));  // Its program still runs.

  // The same copy, as one whose program was killed leaves it.
  QProcess killed;
  killed.start("sleep", {"60"});
  killed.waitForStarted();
  const std::string pid = std::to_string(killed.processId());
  killed.kill();
  killed.waitForFinished();
  ASSERT_EQ(runInFolder("cd \"$XDG_DATA_HOME/WarpLens/autosave\" && sed 1s/.*/" + pid +
                        "/ *.lock > left && cp *.warplens left.warplens && mv left left.warplens.lock"),
            0);
  answerNextQuestion("&Discard");
  pressKeys("Ctrl+N");

  window.keeper().offerRecovery();
  settle();
  press("Recover");
  EXPECT_EQ(figure("Clusters"), "2");
  EXPECT_EQ(window.windowTitle(), "points.csv – work.warplens* – WarpLens");
  pressKeys("Ctrl+S");
  EXPECT_EQ(runInFolder("test -z \"$(ls \"$XDG_DATA_HOME/WarpLens/autosave\")\""), 0);
}

TEST_F(Projects, GiveEachStepAsACommand) {
  open(folder.write(
      "it's.csv",
      "\"a, b\";-y;id;bit;other\n1,5;-2;1;0;1\n2;-3,5;2;1;1\n7;-1;1;1;0\n8;-9;1;1;0\n9;-9;2;0;0\n"));
  const gui::NodeId source = workspace.current();
  workspace.table(source)->select("id != 5 and `a, b` > 1.6");
  const std::vector<std::pair<std::string, model::Json>> steps{
      {"histogram", {{"column", "-y"}, {"range", {-10, -0.5}}, {"cumulative", true}}},
      {"kmeans", {{"columns", {"a, b", "-y"}}, {"k", 2}, {"seed", 4}}},
      {"pca", {{"columns", {"a, b", "-y"}}}},
      {"hdbscan",
       {{"columns", {"a, b", "-y"}}, {"min-cluster-size", 2}, {"min-samples", 1}, {"names", {"", "it's"}}}},
      {"umap", {{"columns", {"a, b", "-y"}}, {"seed", 4}, {"stop-at", 9}}},
      {"derive", {{"name", "it's"}, {"expression", "-id * 2"}}},
      {"dedup", {{"columns", {"id", "bit"}}, {"unordered", true}}},
      {"match", {{"columns", {"bit", "other"}}, {"template", "10"}, {"template-row", nullptr}}},
      {"shrink", model::Json::object()}};
  for (const auto& [analysis, parameters] : steps) {
    const gui::NodeId step = workspace.addStep(source, analysis, parameters);
    workspace.session().limitToSelection(step, true);
    workspace.activate(step);
    settle();
    expectCommandRepeats("it*-" + analysis + ".csv");
    workspace.removeStep(step);
  }

  openVolume({{7, 1, 2}, hostArray(Doubles{9, 0, 5, 0, 9, 9, 0, 0, 0, 0, 0, 0, 0, 3})});
  setThresholds("1", "6");
  workspace.addStep(workspace.current(), "prepare",
                    {{"crop-x", {1, 6}}, {"spacing", {2, 2, 0.5}}, {"unit", "mm"}});
  settle();
  expectCommandRepeats("scan-hysteresis.nrrd", true);
  press("Objects");
  expectCommandRepeats("scan-components.csv");
}

TEST_F(Projects, RunAsTheCommandOfAStepThatBuildsOnAnother) {
  openPoints();
  addKMeans("2");
  workspace.activate(workspace.addStep(workspace.current(), "histogram", {{"column", "cluster"}}));
  saveAs("my work.warplens");
  exportTo("exported.csv");
  pressKeys("Ctrl+S");
  std::filesystem::remove(folder / "exported.csv");
  expectCommandRepeats("results/points-histogram-cluster.csv");
}

}  // namespace
}  // namespace warplens::test
