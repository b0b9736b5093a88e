#include <QCheckBox>
#include <QListWidget>
#include <QSpinBox>
#include <QSvgRenderer>

#include "tests/gui/project_test.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/table/rows_view.hpp"

namespace warplens::test {
namespace {

using testing::Not;

class Figures : public ProjectTest {
 public:
  Figures() { widgets::Themes::instance().choose(Qt::ColorScheme::Dark); }
  ~Figures() override { widgets::Themes::instance().choose(Qt::ColorScheme::Unknown); }

 protected:
  /// 4 by 3 inches at 200 dpi, and whatever else `choose` does in the dialog.
  void saveFigure(const QWidget& view, const std::string& name,
                  const std::function<void(QWidget&)>& choose = {}) {
    onNextDialog([&](QWidget& dialog) {
      find<QComboBox>(dialog, "Unit").setCurrentText("inches");
      find<QSpinBox>(dialog, "Resolution").setValue(200);
      find<QDoubleSpinBox>(dialog, "Width").setValue(4);
      find<QDoubleSpinBox>(dialog, "Height").setValue(3);
      if (choose) choose(dialog);
      answerNextFileDialog(folder / name);
      click(find<QAbstractButton>(dialog, "Save…"));
    });
    click(find<QAbstractButton>(panelOf(view), "Save this view as a figure"));
    settle();
  }

  QImage imageIn(const char* name) { return QImage(QString::fromStdString(folder / name)); }

  static int pixelsLike(const QImage& image, const QColor& color) {
    int count = 0;
    for (int at = 0; at < image.width() * image.height(); ++at) {
      count += testing::Matches(looksLike(color))(image.pixelColor(at % image.width(), at / image.width()))
                   ? 1
                   : 0;
    }
    return count;
  }
};

TEST_F(Figures, HaveTheChosenSizeAndAreLightUnlessToldOtherwise) {
  openPoints();
  const QImage onScreen = scatter().grab().toImage();
  saveFigure(scatter(), "light.png");
  const QImage light = imageIn("light.png");
  EXPECT_EQ(light.size(), QSize(800, 600));
  EXPECT_NEAR(light.dotsPerMeterX() * 0.0254, 200, 0.1);
  EXPECT_THAT(light.pixelColor(799, 599), looksLike(Qt::white));
  EXPECT_LT(pixelsLike(light, widgets::theme().grid), 100);  // The edges of a few letters.
  EXPECT_EQ(scatter().grab().toImage(), onScreen);

  saveFigure(scatter(), "dark.png", [](QWidget& dialog) { click(find<QCheckBox>(dialog)); });
  EXPECT_THAT(imageIn("dark.png").pixelColor(1, 1), looksLike(widgets::theme().surface));
}

TEST_F(Figures, OfPlotsHaveRealTextOverAnImageOfTheDensity) {
  generate({{"kind", "blobs"}, {"rows", 50'000}});
  saveFigure(scatter(), "dense.svg");
  const std::string svg = folder.read("dense.svg");
  EXPECT_TRUE(QSvgRenderer(QByteArray::fromStdString(svg)).isValid());
  EXPECT_THAT(svg, mentions("width=\"101.6mm\"", ">x</text>", ">y</text>"));
  EXPECT_EQ(QByteArray::fromStdString(svg).count("<image"), 1);

  saveFigure(scatter(), "dense.pdf");
  EXPECT_THAT(folder.read("dense.pdf"),
              mentions("/MediaBox [0 0 288.000000 216.000000]", "/FontFile2", "/Subtype /Image"));
  saveFigure(histogram(), "bars.svg");
  EXPECT_THAT(folder.read("bars.svg"), testing::AllOf(mentions(">Rows</text>"), Not(mentions("<image"))));
}

TEST_F(Figures, OfATableAreDarkTextOnWhite) {
  openPoints();
  auto& rows = find<widgets::RowsView>(window);
  const QImage onScreen = rows.grab().toImage();
  saveFigure(rows, "rows.png");
  const QImage figure = imageIn("rows.png");
  EXPECT_GT(pixelsLike(figure.copy(0, 100, 800, 500), QColor(0x1c2430)), 300);
  EXPECT_GT(pixelsLike(figure.copy(0, 0, 800, 40), Qt::white), 800 * 40 * 3 / 4);
  EXPECT_EQ(rows.grab().toImage(), onScreen);
}

TEST_F(Figures, ShowTheirSizeInBoxesThatHaveRoomForIt) {
  openPoints();
  onNextDialog([](QWidget& dialog) {
    EXPECT_THAT(dialog.findChildren<QLineEdit*>(),
                testing::AllOf(testing::SizeIs(7),
                               testing::Each(testing::Property(&QWidget::width, testing::Gt(30)))));
    dialog.close();
  });
  pressKeys("Ctrl+P");
}

TEST_F(Figures, RefuseASizeWithNoRoomForText) {
  openPoints();
  onNextDialog([](QWidget& dialog) {
    find<QDoubleSpinBox>(dialog, "Width").setValue(20);
    EXPECT_THAT(visibleText(dialog), mentions("Too small"));
    EXPECT_FALSE(find<QAbstractButton>(dialog, "Save…").isEnabled());
    dialog.close();
  });
  pressKeys("Ctrl+P");
}

TEST_F(Figures, OfARunOfSlicesAreNumberedAndEachShowsItsOwn) {
  Doubles values;
  for (int z = 0; z < 12; ++z) values.insert(values.end(), 4, z);
  openVolume({{2, 2, 12}, hostArray(values)});
  pick("Overlay", "None");
  press("Show the crosshair");
  saveFigure(slice("XY"), "run.png", [](QWidget& dialog) {
    click(find<QCheckBox>(dialog, "Save a &range of slices as numbered images"));
    find<QSpinBox>(dialog, "From").setValue(1);
    find<QSpinBox>(dialog, "Interval").setValue(5);
  });
  EXPECT_EQ(folder.fileCount(), 4);
  for (const auto& [name, z] : {std::pair{"run-01.png", 1}, {"run-06.png", 6}, {"run-11.png", 11}}) {
    EXPECT_THAT(imageIn(name).pixelColor(380, 250),
                looksLike(QColor(z * 255 / 11, z * 255 / 11, z * 255 / 11)))
        << name;
  }
  EXPECT_THAT(visibleText(window), mentions("z = 6"));

  pick("Shown in 3D", "Scan");
  saveFigure(scene(), "scene.png");
  EXPECT_THAT(imageIn("scene.png").pixelColor(1, 1), looksLike(Qt::white));
  EXPECT_THAT(colorAt(scene(), {1, 1}), looksLike(QColor(widgets::scanBackground)));
  saveFigure(scene(), "dark.png", [](QWidget& dialog) { click(find<QCheckBox>(dialog)); });
  EXPECT_LT(pixelsLike(imageIn("dark.png").copy(390, 200, 20, 200), QColor(widgets::scanBackground)), 3000);
}

TEST_F(Figures, OfASliceLeaveOutTheCrosshair) {
  openVolume({{2, 2, 2}, hostArray(Doubles{0, 1, 2, 3, 4, 5, 6, 7})});
  saveFigure(slice("XY"), "with.png");
  press("Show the crosshair");
  saveFigure(slice("XY"), "without.png");
  EXPECT_EQ(imageIn("with.png"), imageIn("without.png"));
}

TEST_F(Figures, StateAStepsChoiceInTheReportEvenIfItIsTheDefault) {
  openVolume({{2, 2, 2}, hostArray(Doubles{0, 0, 0, 0, 0, 0, 9, 9})});
  setThresholds("3", "5");
  workspace.activate(workspace.addStep(workspace.current(), "pick", {{"condition", "voxels > 100"}}));
  settle();
  press("Objects");
  onNextDialog([&](QWidget& dialog) {
    for (QListWidgetItem* part : find<QListWidget>(dialog, "Parts").findItems("", Qt::MatchContains))
      part->setCheckState(Qt::Checked);
    click(find<QAbstractButton>(dialog, "Save…"));
    answerNextFileDialog(folder / "report.html");
  });
  pressKeys("Ctrl+R");
  EXPECT_THAT(folder.read("report.html"), mentions("Keep or delete objects. Action: Delete them;"));
}

TEST_F(Figures, MakeOneReportWithTheParametersAndInputsAsText) {
  open(copySampleProject(folder));
  open(folder.write("<b>.csv", "<script>x</script>\n1\n2\n"));
  onNextDialog([&](QWidget& dialog) {
    auto& parts = find<QListWidget>(dialog, "Parts");
    for (QListWidgetItem* part : parts.findItems("", Qt::MatchContains)) {
      EXPECT_TRUE(part->checkState() == Qt::Unchecked || part->text().startsWith("<b>.csv"));
      part->setCheckState(Qt::Checked);
    }
    click(find<QAbstractButton>(dialog, "Save…"));
    answerNextFileDialog(folder / "report.html");
  });
  pressKeys("Ctrl+R");
  const std::string page = folder.read("report.html");
  const std::string text =
      QString::fromStdString(page).remove(QRegularExpression("base64,[^\"]*|\n")).toStdString();
  EXPECT_THAT(
      text,
      mentions("WarpLens " + QApplication::applicationVersion().toStdString(), (folder / "shop.csv").string(),
               workspace.document().at(gui::NodeId{1}).fingerprint.value_or("none"), "total &gt; 100",
               "<th>Random seed</th><td>5</td>", "<td>price</td><td>6</td><td>22.25</td>",
               "<th>Objects</th><td>2</td>", "&lt;script&gt;x"));
  EXPECT_THAT(text, Not(testing::ContainsRegex("<script|<b>|http")));
  EXPECT_GE(QByteArray::fromStdString(page).count("data:image/png"), 12);
  EXPECT_EQ(workspace.document().at(workspace.current()).name, "<b>.csv");
}

}  // namespace
}  // namespace warplens::test
