#include <QMimeData>
#include <QProcess>
#include <QScreen>
#include <QStatusBar>
#include <QTabWidget>

#include "app/gui/shell/samples.hpp"
#include "app/gui/shell/settings.hpp"
#include "tests/gui/window_test.hpp"
#include "tests/support/errors.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/plots/scatter_plot.hpp"

namespace warplens::test {
namespace {

using Shell = WindowTest;

TEST_F(Shell, EachSampleOpensWithItsAnalysisDone) {
  for (const gui::Sample& sample : gui::samples()) {
    window.showWelcome();
    if (sample.blurb.empty()) {
      sample.open(workspace, {1000, {40, 40, 40}});
      settle();
    } else {
      press(QString::fromStdString(sample.title));
    }
    const gui::NodeId step = window.stepPage()->step();
    EXPECT_EQ(workspace.document().at(step).analysis, sample.first.analysis);
    const std::vector<gui::NodeId> steps = workspace.document().stepsOf(workspace.current());
    for (const gui::NodeId one : steps)
      EXPECT_EQ(workspace.state(one).status, gui::Status::ready) << sample.title;
    for (const auto& earlier : sample.first.earlier)
      EXPECT_TRUE(workspace.findStep(workspace.current(), earlier.first)) << earlier.first;
    EXPECT_LE(window.minimumSizeHint().width(), 1366);
    EXPECT_LE(window.minimumSizeHint().height(), 700);
  }
}

TEST_F(Shell, OpensDroppedFilesAndRemembersThem) {
  QMimeData dropped;
  dropped.setUrls({QUrl::fromLocalFile(QString::fromStdString(folder.write("größe & co.csv", "x\n1\n2\n")))});
  QDragEnterEvent enter(QPointF(400, 300), Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton, {});
  QDropEvent drop({400, 300}, Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton, {});
  QCoreApplication::sendEvent(&window, &enter);
  QCoreApplication::sendEvent(&window, &drop);
  settle();
  EXPECT_EQ(drop.dropAction(), Qt::CopyAction);
  EXPECT_EQ(figure("Counted"), "2 (100.0 %)");

  window.closeCurrent();
  press("größe && co.csv");
  EXPECT_EQ(figure("Counted"), "2 (100.0 %)");
}

TEST_F(Shell, TheScreenShowsATabThatCameUpWhileARepaintWasDue) {
  open(folder.write("first.csv", "x\n1\n2\n"));
  const gui::NodeId first = workspace.current();
  generate({{"kind", "blobs"}, {"rows", 1000}});

  // This uncovers a part of the window, as the progress bar does when a file has been read.
  window.statusBar()->hide();
  workspace.activate(first);
  QCoreApplication::sendPostedEvents();
  settle();

  // Grabbing the widget paints it afresh, so only the screen can show that painting has stopped.
  const auto isOnScreen = [this] {
    const QImage shown = window.screen()->grabWindow(window.winId()).toImage();
    return shown.convertToFormat(QImage::Format_RGB32) == window.picture();
  };
  EXPECT_TRUE(QTest::qWaitFor(isOnScreen));
}

TEST_F(Shell, ABadFileGetsAMessageAndTheRestStaysOpen) {
  answerNextFileDialog(folder.write("good.csv", "x\n1\n2\n"));
  press("Open a file…");
  open(folder.write("ragged.csv", "a,b\n1,2\n3\n4,5\n"));
  EXPECT_THAT(visibleText(window), mentions("ragged.csv", "line 3"));
  EXPECT_EQ(find<QTabWidget>(window).count(), 1);
  EXPECT_EQ(figure("Counted"), "2 (100.0 %)");
}

TEST_F(Shell, EachMessageKeepsItsOwnButtons) {
  open(folder.write("first.csv", "a,b\n1,2\n3\n4,5\n"));
  open(folder.write("second.csv", "a,b\n1,2\n3\n4,5\n6,7\n"));
  ASSERT_THAT(visibleText(window), mentions("first.csv", "second.csv"));
  press("Skip such rows");
  EXPECT_EQ(figure("Counted"), "2 (100.0 %)");
  EXPECT_THAT(visibleText(window), mentions("second.csv"));
  press("Skip such rows");
  EXPECT_EQ(figure("Counted"), "3 (100.0 %)");
}

TEST_F(Shell, FirstPlotsAMapOrElseColumnsOfManyValues) {
  const auto axes = [this] {
    const auto* plot = &find<widgets::ScatterPlot>(window);
    return plot->xAxis->label() + ' ' + plot->yAxis->label();
  };
  open(folder.write("cars.csv", "mpg,gears,weight\n21.5,4,2.6\n18.1,3,3.4\n30.4,4,1.5\n"));
  EXPECT_EQ(axes(), "mpg weight");
  open(folder.write("quakes.csv", "size,Lat,Lon\n2.5,10.5,70.2\n3.1,-8.2,12.9\n"));
  EXPECT_EQ(axes(), "Lon Lat");
}

TEST_F(Shell, TheStatusBarHasTheTimeOfTheStepThatIsUp) {
  generate({{"kind", "blobs"}, {"rows", 100}}, gui::FirstStep{"kmeans"});
  EXPECT_THAT(visibleText(*window.statusBar()), mentions("K-means: "));
  open(folder.write("t.csv", "x\n1\n2\n"));
  EXPECT_THAT(visibleText(*window.statusBar()), mentions("Histogram: "));
}

TEST_F(Shell, NamesFromAFileAreNeverTakenForMarkup) {
  open(folder.write("<b>bold.csv", "<i>x</i>\n1\n2\n<b>3</b>\n4\n5\n"));
  ASSERT_THAT(visibleText(window), mentions("<i>x</i>", "<b>3</b>"));
  for (const QLabel* label : window.findChildren<QLabel*>()) {
    EXPECT_TRUE(!label->text().contains('<') || label->textFormat() == Qt::PlainText);
  }
}

TEST_F(Shell, OpensATableWithNoRowsAndSaysSo) {
  open(folder.write("bare.csv", "a,b\n"));
  EXPECT_THAT(visibleText(window), mentions("0 rows, 2 columns"));
  for (const char* analysis : {"Histogram", "K-means"}) {
    press(analysis);
    EXPECT_FALSE(find<QAbstractButton>(window, "export").isEnabled());
  }
  press("Dedup");
  EXPECT_EQ(figure("Rows"), "0");
  EXPECT_TRUE(find<QAbstractButton>(window, "export").isEnabled());
}

TEST_F(Shell, TheThemeReachesIntoThePlots) {
  open(folder.write("t.csv", "x\n1\n2\n"));
  for (const auto& [name, scheme] :
       {std::pair{"Dark", Qt::ColorScheme::Dark}, {"Light", Qt::ColorScheme::Light}}) {
    gui::SettingsDialog settings(workspace.jobs(), &window);
    settings.show();
    find<QComboBox>(settings, "Theme").setCurrentText(name);
    settings.accept();
    settle();
    EXPECT_EQ(gui::savedScheme(), scheme);
    EXPECT_EQ(colorAt(find<widgets::Plot>(window), {2, 2}).lightness() < 128,
              scheme == Qt::ColorScheme::Dark);
  }
}

TEST(Program, SavesAScreenshotWithItsOpenGlViewsDrawn) {
  const ScratchFolder folder;
  const QString path = QString::fromStdString(folder / "window.png");
  ASSERT_EQ(QProcess::execute(WARPLENS_PROGRAM, {"--sample", "porous", "--shape", "60,60,60", "--size",
                                                 "1366,768", "--screenshot", path}),
            0);
  const QImage picture(path);
  EXPECT_EQ(picture.size(), QSize(1366, 768));
  EXPECT_FALSE(picture.hasAlphaChannel());
  int segmented = 0;
  for (int y = 100; y < 450; ++y) {
    for (int x = 250; x < 650; ++x)
      segmented += qRed(picture.pixel(x, y)) > qBlue(picture.pixel(x, y)) + 100 ? 1 : 0;
  }
  EXPECT_GT(segmented, 5000);

  EXPECT_EQ(QProcess::execute(WARPLENS_PROGRAM, {"gone.csv", "--screenshot", path}), 1);
  EXPECT_EQ(QProcess::execute(WARPLENS_PROGRAM, {"--no-such-option"}), 2);
}

}  // namespace
}  // namespace warplens::test
