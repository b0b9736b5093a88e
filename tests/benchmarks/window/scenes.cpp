#include "tests/benchmarks/window/scenes.hpp"

#include <QProcess>
#include <QScreen>
#include <QSlider>
#include <QTest>
#include <QWindow>

#include "app/engine/runtime/backend.hpp"
#include "app/gui/shell/main_window.hpp"
#include "app/gui/shell/step_page.hpp"
#include "app/gui/tabs/table_details.hpp"
#include "app/io/files.hpp"
#include "compute/generate/generate.hpp"
#include "tests/benchmarks/window/watch.hpp"
#include "tests/support/scratch_folder.hpp"
#include "widgets/plots/chart_plot.hpp"
#include "widgets/plots/histogram_plot.hpp"
#include "widgets/plots/scatter_plot.hpp"
#include "widgets/plots/threshold_plot.hpp"
#include "widgets/table/grid_view.hpp"
#include "widgets/volume/slice_view.hpp"

namespace warplens::bench {
namespace {

constexpr int eventsPerGesture = 40;

/// The real window, at 1920 x 1080. Events enter it as those of the window system do.
class Stage {
 public:
  Stage(const std::string& backend, Timings& timings)
      : workspace({backend}), window(workspace), timings_(&timings) {
    const auto fail = [this](const gui::Failure& failure) { failure_ = failure.message; };
    QObject::connect(&workspace, &gui::Workspace::failed, fail);
    QObject::connect(&workspace.loader(), &gui::Loader::openFailed,
                     [fail](const auto&, const gui::Failure& failure) { fail(failure); });
    window.resize(1920, 1080);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window)) throw std::runtime_error("the window did not come up");
    settle();
  }

  void settle() {
    waitUntilQuiet(workspace.jobs());
    if (!failure_.empty()) throw std::runtime_error(failure_);
  }

  template <class View>
  [[nodiscard]] QList<QWidget*> views() const {
    QList<QWidget*> found;
    for (View* view : window.findChildren<View*>()) {
      if (view->isVisible()) found << view;
    }
    return found;
  }

  void record(const std::string& name, double milliseconds) {
    timings_->push_back({{"name", name}, {"ms", milliseconds}});
  }

  void timeStall(const std::string& name, const std::function<void()>& start) {
    const StallWatch stalls;
    start();
    settle();
    record(name, stalls.longestMilliseconds());
  }

  void timeEvents(const std::string& name, const QList<QWidget*>& linked,
                  const std::function<void(int)>& send) {
    RepaintWatch repaints(workspace.jobs(), linked);
    const StallWatch stalls;
    std::vector<double> times(eventsPerGesture);
    for (int event = 0; event < eventsPerGesture; ++event)
      times[event] = repaints.millisecondsAfter([&] { send(event); });
    std::ranges::sort(times);
    record(name, times[eventsPerGesture * 95 / 100 - 1]);
    timings_->back()["median_ms"] = times[eventsPerGesture / 2];
    timings_->back()["stall_ms"] = stalls.longestMilliseconds();
  }

  /// Moves by `step` at each event.
  void timeDrag(const std::string& name, const QList<QWidget*>& linked, const QWidget& within, QPoint from,
                QPoint step, Qt::KeyboardModifiers modifiers = {}) {
    const auto send = [&](QTest::MouseAction action, Qt::MouseButton button, int steps) {
      QTest::mouseEvent(action, window.windowHandle(), button, modifiers,
                        within.mapTo(&window, from + step * steps), 0);
    };
    constexpr int lead = 4;  // Until then it might be a click.
    send(QTest::MousePress, Qt::LeftButton, 0);
    send(QTest::MouseMove, Qt::NoButton, lead);
    QTest::qWait(300);
    timeEvents(name, linked, [&](int event) { send(QTest::MouseMove, Qt::NoButton, lead + 1 + event); });
    send(QTest::MouseRelease, Qt::LeftButton, lead + eventsPerGesture);
    settle();
  }

  gui::Workspace workspace;
  gui::MainWindow window;
  test::ScratchFolder folder;

 private:
  Timings* timings_;
  std::string failure_;
};

void timeGestures(Stage& stage, const std::string& suffix) {
  const QList<QWidget*> scatters = stage.views<widgets::ScatterPlot>();
  const QWidget& scatter = *scatters.at(0);
  const QPoint start = scatter.rect().center() - QPoint(120, 100);
  stage.timeDrag("brush" + suffix, scatters + stage.views<widgets::HistogramPlot>(), scatter, start, {5, 4},
                 Qt::ShiftModifier);
  // The selection stays, which makes these dearer.
  stage.timeDrag("pan" + suffix, scatters, scatter, start - QPoint(20, 20), {-3, 0});
  stage.timeEvents("zoom" + suffix, scatters, [&](int event) {
    const int notch = event / 10 % 2 == 0 ? 1 : -1;
    QTest::wheelEvent(stage.window.windowHandle(), scatter.mapTo(&stage.window, scatter.rect().center()),
                      {0, notch * QWheelEvent::DefaultDeltasPerStep});
  });
  stage.window.escape();
  stage.settle();
}

void openBlobs(Stage& stage, Index rows) {
  stage.workspace.open(
      {.name = "Blobs", .parameters = {{"kind", "blobs"}, {"rows", rows}, {"dimensions", 4}}});
}

}  // namespace

// This program cannot stand in for the real one, since it also loads the engine's libraries.
void timeStart(const std::string& backend, Timings& timings) {
  QScreen& screen = *QGuiApplication::primaryScreen();
  const auto middleLine = [&] {
    return screen.grabWindow(0, 0, screen.size().height() / 2, screen.size().width(), 1).toImage();
  };
  const QImage before = middleLine();
  QProcess program;
  program.setProcessChannelMode(QProcess::ForwardedErrorChannel);
  QElapsedTimer clock;
  clock.start();
  program.start(QCoreApplication::applicationDirPath() + "/warplens",
                {"--backend", QString::fromStdString(backend)});
  while (middleLine() == before) {
    if (program.state() == QProcess::NotRunning || clock.hasExpired(30'000))
      throw std::runtime_error("the welcome page of warplens did not come up");
    program.waitForFinished(1);
  }
  timings.push_back({{"name", "start"}, {"ms", static_cast<double>(clock.elapsed())}});
  program.terminate();
  program.waitForFinished();
}

void timeVolume(const std::string& backend, const Shape& shape, Timings& timings) {
  Stage stage(backend, timings);
  const Executor executor = engine::makeExecutor({backend});
  const std::filesystem::path path = stage.folder / "porous.nrrd";
  io::writeFile(executor, path, generatePorous(executor, shape, 1));

  stage.timeStall("stall-load-volume", [&] {
    QElapsedTimer clock;
    clock.start();
    stage.window.opener().open(QString::fromStdString(path),
                               gui::FirstStep{"hysteresis", {{"low", 0.55}, {"high", 0.75}}});
    const auto isDrawn = [](QWidget* view) { return qobject_cast<widgets::SliceView*>(view)->hasSlice(); };
    while (!stage.workspace.jobs().isIdle() &&
           std::ranges::none_of(stage.views<widgets::SliceView>(), isDrawn))
      QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::processEvents();
    stage.record("open-volume", static_cast<double>(clock.elapsed()));
  });

  const auto& plot = *qobject_cast<widgets::ThresholdPlot*>(stage.views<widgets::ThresholdPlot>().at(0));
  const QPoint handle(static_cast<int>(plot.xAxis->coordToPixel(0.55)), plot.axisRect()->bottom() - 3);
  stage.timeDrag("threshold", stage.views<widgets::SliceView>(), plot, handle, {-2, 0});
  stage.timeStall("stall-export-mask", [&] {
    const auto step = stage.workspace.chooseAnalysis(stage.workspace.current(), "hysteresis");
    gui::write(stage.workspace, outputOf(stage.workspace, {step}), stage.folder / "mask.nrrd");
  });

  stage.workspace.activate(stage.workspace.addStep(stage.workspace.current(), "split", {{"depth", 0.3}}));
  stage.settle();
  const QSlider& slider = *stage.window.stepPage()->findChild<QSlider*>();
  // A step of the slider is about two pixels, and each event is to make one.
  const int pixels = slider.width() / slider.maximum() + 1;
  const QList<QWidget*> linked =
      stage.views<widgets::SliceView>() + QList{stage.views<widgets::HistogramPlot>().back()};
  stage.timeDrag("split-slider", linked, slider, {slider.height() / 2 + 2, slider.height() / 2}, {pixels, 0});
}

void timeTable(const std::string& backend, Index rows, const std::string& suffix, Timings& timings) {
  Stage stage(backend, timings);
  openBlobs(stage, rows);
  stage.settle();
  const model::NodeId source = stage.workspace.current();
  for (const int column : {2, 3}) {
    stage.workspace.addStep(source, "histogram",
                            {{"column", stage.workspace.profile(source).columnsByInterest.at(column)}});
  }
  stage.settle();
  timeGestures(stage, suffix);
  stage.timeStall("stall-kmeans" + suffix,
                  [&] { stage.workspace.activate(stage.workspace.addStep(source, "kmeans", {{"k", 8}})); });
  timeGestures(stage, "-clusters" + suffix);
}

void timeComparing(const std::string& backend, Index rows, Timings& timings) {
  Stage stage(backend, timings);
  // The two columns that are brushed are not compared.
  stage.workspace.open(
      {.name = "Blobs", .parameters = {{"kind", "blobs"}, {"rows", rows}, {"dimensions", 18}}});
  stage.settle();
  const model::NodeId source = stage.workspace.current();
  const std::vector<std::string> columns = stage.workspace.profile(source).columnsByInterest;
  stage.workspace.addStep(source, "bars",
                          {{"by", columns.at(2)}, {"measure", std::format("mean({})", columns.at(3))}});
  stage.window.findChild<gui::TableDetails*>()->compareSelection();
  stage.settle();

  const QList<QWidget*> scatters = stage.views<widgets::ScatterPlot>();
  QWidget* ranking = qobject_cast<widgets::GridView*>(stage.views<widgets::GridView>().at(0))->viewport();
  stage.timeDrag(
      "brush-compare",
      scatters + stage.views<widgets::HistogramPlot>() + stage.views<widgets::ChartPlot>() + QList{ranking},
      *scatters.at(0), scatters.at(0)->rect().center() - QPoint(120, 60), {5, 3}, Qt::ShiftModifier);
}

void timeTableFile(const std::string& backend, Index rows, Timings& timings) {
  Stage stage(backend, timings);
  openBlobs(stage, rows);
  stage.settle();
  const std::filesystem::path path = stage.folder / "blobs.csv";
  stage.timeStall("stall-export-table", [&] {
    gui::write(stage.workspace, outputOf(stage.workspace, {stage.workspace.current(), model::Port::table}),
               path);
  });
  stage.timeStall("stall-load-table", [&] { stage.window.opener().open(QString::fromStdString(path)); });
}

}  // namespace warplens::bench
