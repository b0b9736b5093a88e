// Injected faults.
#include "app/gui/shell/settings.hpp"
#include "tests/gui/gate.hpp"
#include "tests/gui/project_test.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

class Faults : public ProjectTest {
 protected:
  void TearDown() override {
    cuda::setBudget({});
    ProjectTest::TearDown();
  }
};

TEST_F(Faults, TooLittleMemoryIsAMessageAndLosesNothing) {
  generate({{"kind", "blobs"}, {"rows", 400'000}}, gui::FirstStep{"kmeans", {{"k", 2}}});
  const project::Document before = session.snapshot();
  const project::Json results = reports();
  {
    cuda::setBudget(cuda::memoryInUse() + 1'000'000);
    session.evaluator()->release(session.current());
    const MemoryLimit limit(1'000'000);
    generate({{"kind", "normal"}, {"rows", 10'000'000}});
    EXPECT_THAT(visibleText(window),
                mentions("Cannot open Generated (2): there is not enough memory for 40 MB"));
    EXPECT_EQ(session.snapshot(), before);

    session.endGesture();
    session.setParameters(window.stepPage()->step(), {{"k", 3}});
    settle();
    EXPECT_THAT(visibleText(*window.stepPage()), mentions("not enough memory"));
    EXPECT_EQ(figure("Clusters"), "2");
    undo();
    EXPECT_EQ(reports(), results);
    redo();
  }
  press("Run again");
  EXPECT_EQ(figure("Clusters"), "3");
}

TEST_F(Faults, ALostGpuIsToldAndTheCpuCarriesOn) {
  open(copySampleProject(folder));
  selectWhere("price < 10");
  turnWheel(scatter(), scatter().rect().center(), 1);
  settle();
  const Interval zoomed = widgets::Plot::rangeOf(scatter().yAxis);
  const BusyLane busy(session.jobs(), gui::Lane::lengthy);
  session.open({.name = "Late", .options = {{"kind", "normal"}, {"rows", 10}}});
  gui::Channel channel(session.jobs(), gui::Lane::views, gui::Channel::Outdated::finishes);
  channel.submit("Failing",
                 [](const Executor& /*executor*/, const gui::Job::Offer& /*offer*/) -> gui::Delivery {
                   throw DeviceLost("the GPU failed: injected");
                 });
  settle();

  EXPECT_THAT(visibleText(window), mentions("The GPU failed: injected. WarpLens carries on with the CPU",
                                            " (the GPU failed: injected)"));
  EXPECT_EQ(tabCount(), 7);
  EXPECT_EQ(reports().dump().find("not ready"), std::string::npos);
  session.activate(gui::SourceId{1});
  settle();
  EXPECT_EQ(session.table(session.current())->whole().columns.back().values.device(), Device::cpu);
  EXPECT_THAT(visibleText(window), mentions("3 of 6 selected"));
  EXPECT_EQ(widgets::Plot::rangeOf(scatter().yAxis), zoomed);
  undo();
  EXPECT_EQ(tabCount(), 6);
}

TEST_F(Faults, ABudgetIsCheckedAndRemembered) {
  onNextDialog([](QWidget& dialog) {
    auto& memory = find<QLineEdit>(dialog, "GPU memory");
    type(memory, "lots");
    QTest::keyClick(&memory, Qt::Key_Return);
    EXPECT_THAT(visibleText(dialog), mentions("at least 1 MB"));
    type(memory, "2 GB");
    QTest::keyClick(&memory, Qt::Key_Return);
  });
  pressKeys("Ctrl+,");
  EXPECT_EQ(gui::savedBackendSettings(), (project::Json{{"gpu-memory", "2 GB"}}));
}

}  // namespace
}  // namespace warplens::test
