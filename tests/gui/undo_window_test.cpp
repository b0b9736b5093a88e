#include "tests/gui/project_test.hpp"

namespace warplens::test {
namespace {

using Undoing = ProjectTest;

TEST_F(Undoing, TakesBackOneDragAtATime) {
  openPoints();
  press("Box");
  drag(scatter(), scatter().toPixel({0.9, 0.9}), scatter().toPixel({3, 3}));
  settle();
  const QString first = condition().text();
  drag(scatter(), scatter().toPixel({7, 7}), scatter().toPixel({8.7, 9.1}));
  settle();
  EXPECT_THAT(visibleText(window), mentions("2 of 6 selected"));

  undo();
  EXPECT_EQ(condition().text(), first);
  EXPECT_THAT(visibleText(window), mentions("3 of 6 selected"));
  undo();
  EXPECT_EQ(condition().text(), "");
  redo();
  redo();
  EXPECT_THAT(visibleText(window), mentions("2 of 6 selected"));
}

TEST_F(Undoing, GoesBackThroughEveryEditAndForwardAgain) {
  std::vector<model::Json> states{reports()};
  const std::vector<std::function<void()>> edits{
      [&] { openPoints(); },
      [&] { press("K-means"); },
      [&] { enter("k", "2"); },
      [&] { addStepNamed("Derive"); },
      [&] { enter("expression", "cluster * 10 + x"); },
      [&] { selectWhere("cluster == 1"); },
      [&] { press("Only the selected rows"); },
      [&] { chooseFromMenu(window, "Selection", "Open as a Table"); },
      [&] { pressKeys("Ctrl+W"); },
      [&] { pressKeys("Ctrl+W"); }};
  for (const auto& edit : edits) {
    workspace.session().endGesture();
    edit();
    states.push_back(reports());
  }
  for (std::size_t at = edits.size(); at > 0; --at) {
    undo();
    EXPECT_EQ(reports(), states[at - 1]) << at;
  }
  for (std::size_t at = 1; at <= edits.size(); ++at) {
    redo();
    EXPECT_EQ(reports(), states[at]) << at;
  }
}

TEST_F(Undoing, RecomputesWhatFollowsAnEarlierStepAndShowsItInTheForm) {
  openPoints();
  addKMeans("2");
  const gui::NodeId source = workspace.current();
  workspace.session().endGesture();
  const gui::NodeId bars = workspace.addStep(source, "histogram", {{"column", "cluster"}});
  settle();
  workspace.session().endGesture();
  enter("k", "3");
  EXPECT_EQ(reportOf(bars)["counts"].size(), 3);

  undo();  // With the focus in the box, which has an undo of its own.
  EXPECT_EQ(box("k").text(), "2");
  EXPECT_EQ(reportOf(bars)["counts"], (Indices{3, 3}));
}

TEST_F(Undoing, BringsBackARemovedStepUnderItsColumnsName) {
  openPoints();
  addKMeans("2");
  press("Add another step of this kind");
  selectWhere("cluster_2 == 0");
  press("Remove this step");
  EXPECT_THAT(visibleText(window), testing::Not(mentions("of 6 selected")));
  undo();
  EXPECT_EQ(condition().text(), "cluster_2 == 0");
  EXPECT_THAT(visibleText(window), mentions("of 6 selected"));
}

TEST_F(Undoing, TakesAVolumesHistogramAwayWithItsStep) {
  io::writeFile(Executor(Device::cpu), folder / "scan.nrrd",
                Volume{{2, 1, 2}, hostArray(Doubles{9, 0, 5, 0})});
  open(folder.write("work.warplens", R"({"format": "warplens", "version": 1,
      "sources": [{"id": 1, "name": "scan.nrrd", "path": "scan.nrrd"}],
      "steps": [{"id": 2, "source": 1, "analysis": "hysteresis", "parameters": {"low": 1, "high": 6}}]})"));
  press("Histogram");
  undo();
  EXPECT_EQ(window.findChild<widgets::ThresholdPlot*>(), nullptr);
  redo();
  auto& plot = find<widgets::ThresholdPlot>(window);
  doubleClick(plot, plot.rect().center());
  settle();
  EXPECT_EQ(window.findChildren<widgets::ThresholdPlot*>().size(), 1);
  EXPECT_EQ(plot.thresholds(), (Interval{1, 6}));
}

TEST_F(Undoing, RestoresThresholdsWithTheObjectThatWasSelected) {
  openVolume({{7, 1, 2}, hostArray(Doubles{9, 0, 5, 0, 9, 9, 0, 0, 0, 0, 0, 0, 0, 0})});
  setThresholds("1", "4");
  press("Objects");
  const gui::NodeId objects = workspace.document().objectsOf(workspace.current()).value_or(gui::NodeId{});
  workspace.session().endGesture();
  workspace.table(objects)->select("label == 3");
  settle();
  workspace.session().endGesture();
  enter("high", "6");
  EXPECT_EQ(figure("Objects"), "2");
  EXPECT_EQ(workspace.table(objects)->condition(), "");

  undo();
  EXPECT_EQ(figure("Objects"), "3");
  EXPECT_THAT(visibleText(window), mentions("1 of 3 selected"));
  undo();
  undo();
  EXPECT_EQ(tabCount(), 1);
  redo();
  redo();
  EXPECT_EQ(tabCount(), 2);
  EXPECT_EQ(workspace.table(objects)->applied(), "label == 3");
}

}  // namespace
}  // namespace warplens::test
