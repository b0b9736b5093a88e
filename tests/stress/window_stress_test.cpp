// Seeded, random use of the real window. WARPLENS_STRESS_ACTIONS and WARPLENS_STRESS_SEED choose the run.
#include <malloc.h>

#include <QPixmapCache>

#include "app/engine/graph/batch.hpp"
#include "app/gui/jobs/waiting.hpp"
#include "app/gui/tabs/data_tab.hpp"
#include "app/gui/volume/volume_display.hpp"
#include "app/model/chain.hpp"
#include "base/format.hpp"
#include "tests/gui/window_test.hpp"
#include "tests/stress/random_user.hpp"
#include "tests/support/errors.hpp"
#include "widgets/plots/histogram_plot.hpp"
#include "widgets/plots/scatter_plot.hpp"
#include "widgets/volume/slice_view.hpp"

// AddressSanitizer's, if it is linked.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();
extern "C" [[gnu::weak]] void __lsan_do_leak_check();
// Fontconfig keeps offsets in place of pointers, which hides its blocks from the search for leaks.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libfontconfig";
}
// NOLINTEND(readability-identifier-naming)

namespace warplens::test {
namespace {

using gui::Status;

Index heapBytes() {
  if (__sanitizer_get_current_allocated_bytes != nullptr)
    return static_cast<Index>(__sanitizer_get_current_allocated_bytes());
  return static_cast<Index>(mallinfo2().uordblks + mallinfo2().hblkhd);
}

std::string keep(const QImage& picture, const QString& name) {
  const QString path = QDir::temp().filePath("warplens-" + name);
  picture.save(path);
  return path.toStdString();
}

class Stress : public WindowTest {
 protected:
  Stress() {
    // A sanitizer's report ends the engine, and the window would carry on.
    QObject::connect(
        &workspace.jobs().engine(), &gui::EngineLink::ended, &window, [](const QString& message) {
          EXPECT_THAT(message.toStdString(), testing::AnyOf(mentions("was killed"), mentions("cut off")));
        });
  }

  /// Each result and selection is what the document gives when it is computed from nothing.
  void expectFreshResults() {
    const model::Document document = workspace.document();
    std::vector<model::Port> targets;
    for (const model::Node& node : document.nodes()) {
      if (!document.shows(node.id)) continue;
      if (workspace.state(node.id).failure.message.find("engine stop") != std::string::npos) return;
      if (!node.isOff) targets.push_back({node.id});
    }
    engine::Batch batch({}, {});
    batch.compute(document, targets);
    for (const model::Port& target : targets) expectFreshResult(batch, document.at(target.node));
  }

  void expectFreshResult(const engine::Batch& batch, const model::Node& node) {
    const Status status = workspace.state(node.id).status;
    ASSERT_NE(status, Status::computing) << node.analysis;
    if (status == Status::cancelled || !workspace.isOpen(workspace.document().dataOf(node.id))) return;
    ASSERT_EQ(status, batch.slot(node.id).status)
        << node.analysis << workspace.state(node.id).failure.message;
    if (status != Status::ready) return;
    ++resultsChecked;
    analysesChecked.insert(node.analysis);
    if (!node.isData()) {
      ASSERT_EQ(reportOf(node.id).dump(), batch.result(node.id).result.report.dump()) << node.analysis;
    } else if (!node.selection.empty() &&
               std::ranges::all_of(workspace.document().stepsOf(node.id), [this](gui::NodeId step) {
                 return !canSwitchOff(workspace.document().at(step)) || workspace.state(step).isOnTrack();
               })) {
      ASSERT_EQ(workspace.table(node.id)->selectedRows(),
                std::get<Table>(batch.make({node.id, model::Port::selection})).rows());
    }
  }

  /// No view changes when it is made to ask for its picture again, unless it says that it is out of date.
  void expectFreshPictures() {
    if (window.currentTab() == nullptr) return;
    std::map<const widgets::ViewPanel*, std::pair<QSize, QImage>> before;
    for (const widgets::ViewPanel* view : window.currentTab()->views()) {
      const bool isPlot = view->findChild<widgets::ScatterPlot*>() != nullptr ||
                          view->findChild<widgets::HistogramPlot*>() != nullptr;
      const bool draws = view->accessibleName() != "Details" &&
                         (isPlot || view->findChild<widgets::SliceView*>() != nullptr);
      if (draws && visibleText(view->body()).empty()) before[view] = {view->size(), view->picture()};
    }
    for (widgets::ScatterPlot* plot : window.findChildren<widgets::ScatterPlot*>()) emit plot->areaResized();
    for (gui::VolumeDisplay* display : window.findChildren<gui::VolumeDisplay*>())
      emit display->overlayChanged();
    for (const gui::NodeId step : workspace.document().stepsOf(workspace.current())) {
      if (workspace.state(step).result) emit workspace.resultChanged(step);
    }
    settle();
    for (const auto& [view, shown] : before) {
      const auto& [size, picture] = shown;
      if (view->size() != size) continue;  // A neighbour that was out of date may take other room now.
      ASSERT_TRUE(view->picture() == picture)
          << view->accessibleName().toStdString() << " was " << keep(picture, "stale.png") << ", and is "
          << keep(view->picture(), "fresh.png");
      ++picturesChecked;
    }
  }

  /// Gives the heap's size with nothing open.
  Index closeEverything() {
    workspace.setProject({});
    window.findChild<widgets::Banner*>()->dismiss();
    settle();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    waitUntil([this] {
      const model::EngineStatus status = ask(model::StatusQuery{});
      return status.hostInUse + status.gpuInUse == 0;
    });
    EXPECT_THAT(window.findChildren<widgets::ViewPanel*>(), testing::IsEmpty());
    QPixmapCache::clear();
    return heapBytes();
  }

  [[nodiscard]] std::vector<std::string> uncheckedAnalyses() const {
    std::vector<std::string> ids;
    for (const model::Descriptor& analysis : model::catalogue().analyses) {
      if (analysis.isInWindow() && !analysesChecked.contains(analysis.id)) ids.push_back(analysis.id);
    }
    return ids;
  }

  std::set<std::string> analysesChecked;
  int resultsChecked = 0;
  int picturesChecked = 0;
};

TEST_F(Stress, RandomUseLeavesNothingStaleOrHeld) {
  const int actions = qEnvironmentVariable("WARPLENS_STRESS_ACTIONS", "400").toInt();
  RandomUser user(window, workspace, folder, qEnvironmentVariableIntValue("WARPLENS_STRESS_SEED"));
  constexpr int actionsPerCheck = 20;
  constexpr int actionsPerProject = 200;
  std::vector<Index> heaps;
  for (int done = 1; done <= actions; ++done) {
    user.act();
    if (done % actionsPerCheck != 0) continue;
    SCOPED_TRACE(std::format("after action {}; the last were {}", done, user.takeLog()));
    settle();
    // Random actions leave longer chains of results, layouts and pictures than that waits for.
    waitUntilQuiet(workspace.jobs(), std::chrono::milliseconds(10));
    EXPECT_NO_THROW(expectFreshResults());
    expectFreshPictures();
    ASSERT_FALSE(HasFailure()) << model::projectText(workspace.project(), folder / "failed.warplens");
    if (done % actionsPerProject == 0) heaps.push_back(closeEverything());
  }
  const Index halfway = heaps[(heaps.size() - 1) / 2];
  std::cout << std::format("{} results and {} pictures checked; heap {} at first, {} halfway, {} at last\n",
                           resultsChecked, picturesChecked, formatBytes(heaps.front()), formatBytes(halfway),
                           formatBytes(heaps.back()));
  if (actions >= 3000) {
    EXPECT_THAT(uncheckedAnalyses(), testing::IsEmpty());
  }
  EXPECT_GT(resultsChecked, actions / actionsPerCheck);
  EXPECT_GT(picturesChecked, actions / actionsPerCheck / 2);
  // Drivers load code at its first use, and Qt's caches go on taking about 2 kB an action.
  EXPECT_LT(heaps.back() - halfway, 5'000'000 + Index{actions} / 2 * 3000);
  // At exit the OpenGL driver is unloaded, and what it still held would count as leaked.
  if (__lsan_do_leak_check != nullptr) __lsan_do_leak_check();
}

}  // namespace
}  // namespace warplens::test
