#include "tests/benchmarks/window/scenes.hpp"

#include <QSlider>
#include <QStyle>

#include "app/engine/runtime/backend.hpp"
#include "app/gui/plots/scatter_panel.hpp"
#include "app/gui/shell/step_page.hpp"
#include "app/gui/tabs/table_details.hpp"
#include "app/io/files.hpp"
#include "compute/generate/generate.hpp"
#include "tests/benchmarks/awkward.hpp"
#include "tests/benchmarks/window/stage.hpp"
#include "widgets/plots/chart_plot.hpp"
#include "widgets/plots/histogram_plot.hpp"
#include "widgets/plots/scatter_plot.hpp"
#include "widgets/plots/threshold_plot.hpp"
#include "widgets/table/grid_view.hpp"
#include "widgets/volume/slice_view.hpp"

namespace warplens::bench {
namespace {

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

void timeVolume(const Setup& setup, const Shape& shape, Timings& timings) {
  Stage stage(setup, timings);
  const Executor executor = engine::makeExecutor({setup.backend});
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
  // Each event is to make at least one step.
  const int travel = slider.width() - slider.style()->pixelMetric(QStyle::PM_SliderLength, nullptr, &slider);
  const auto pixels = static_cast<int>(divideUp(travel, slider.maximum()));
  const QList<QWidget*> linked =
      stage.views<widgets::SliceView>() + QList{stage.views<widgets::HistogramPlot>().back()};
  stage.timeDrag("split-slider", linked, slider, {slider.height() / 2 + 2, slider.height() / 2}, {pixels, 0});
}

void timeTable(const Setup& setup, Index rows, const std::string& suffix, Timings& timings) {
  Stage stage(setup, timings);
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

void timeAwkwardTable(const Setup& setup, Index rows, Timings& timings) {
  Stage stage(setup, timings);
  const std::filesystem::path path = stage.folder / "awkward.arrow";
  {
    const Executor executor = engine::makeExecutor({setup.backend});
    const Table blobs = generateBlobs(executor, rows, 2, 8, 10, 1);
    Table table = awkward(executor, blobs);
    Column kinds = derive(executor, blobs, {"text(floor(x / 2 + y))"});
    kinds.name = "kind";
    table.append(kinds);
    io::writeFile(executor, path, table);
  }
  stage.window.opener().open(QString::fromStdString(path));
  stage.settle();
  stage.window.findChild<gui::ScatterPanel*>()->setColor("kind");
  stage.settle();
  timeGestures(stage, "-awkward");
}

void timeComparing(const Setup& setup, Index rows, Timings& timings) {
  Stage stage(setup, timings);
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

void timeDensityClusters(const Setup& setup, Index rows, Timings& timings) {
  Stage stage(setup, timings);
  stage.workspace.open(
      {.name = "Blobs", .parameters = {{"kind", "blobs"}, {"rows", rows}, {"blobs", 16}, {"extent", 30}}});
  stage.settle();
  const auto add = [&](const std::string& analysis, const model::Json& values) {
    stage.workspace.activate(stage.workspace.addStep(stage.workspace.current(), analysis, values));
  };
  stage.timeStall("stall-hdbscan", [&] { add("hdbscan", {{"min-cluster-size", 1000}}); });
  QSlider& slider = *stage.window.stepPage()->findChild<QSlider*>();
  // The drag covers most of the slider, from its lowest end.
  slider.setValue(0);
  stage.settle();
  const int travel = slider.width() - slider.style()->pixelMetric(QStyle::PM_SliderLength, nullptr, &slider);
  stage.timeDrag("hdbscan-slider", stage.views<widgets::ScatterPlot>(), slider,
                 {slider.height() / 2, slider.height() / 2}, {travel / (eventsPerGesture + 5), 0});
  stage.timeStall("stall-umap", [&] { add("umap", {{"iterations", 50}}); });
}

void timeTableFile(const Setup& setup, Index rows, Timings& timings) {
  Stage stage(setup, timings);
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
