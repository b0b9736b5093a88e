#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QMenu>
#include <QMimeData>
#include <QTabWidget>
#include <QTableView>
#include <QTreeWidget>

#include "app/engine/sources/sources.hpp"
#include "app/gui/import/import_dialog.hpp"
#include "tests/gui/window_test.hpp"
#include "tests/io/file_test.hpp"
#include "tests/io/workbook.hpp"
#include "widgets/table/clipboard.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class Importing : public WindowTest {
 protected:
  QWidget& dialog() { return find<gui::ImportDialog>(window); }

  void choose(const QString& name, const QString& start) {
    auto& box = find<QComboBox>(dialog(), name);
    box.setCurrentIndex(box.findText(start, Qt::MatchStartsWith));
    emit box.activated(box.currentIndex());
    settle();
  }

  void fillIn(const QString& field, const QString& text) {
    type(find<QLineEdit>(find<QWidget>(dialog(), field)), text);
    settle();
  }

  std::string previewed(int row, int column) {
    return find<QTableView>(dialog(), "First rows")
        .model()
        ->index(row, column)
        .data()
        .toString()
        .toStdString();
  }

  void accept() {
    click(find<QAbstractButton>(dialog(), "Open"));
    settle();
  }

  /// Gives the current data as its node says to read it.
  Dataset opened() {
    engine::LateExecutor host{Executor(Device::cpu)};
    return engine::readSource(host, workspace.document().at(workspace.current())).data;
  }
  Texts openedTable() { return describe(std::get<Table>(opened())); }
};

TEST_F(Importing, AsksOnlyAboutAnAmbiguousFileAndPreviewsTheAnswer) {
  open(folder.write("plain.csv", "x\n1\n"));
  EXPECT_EQ(window.findChild<gui::ImportDialog*>(), nullptr);

  open(folder.write("prices.csv", "price;n\n1,234;5\n"));
  EXPECT_THAT(visibleText(dialog()), mentions("prices.csv", "1,234", "Delimiter"));
  EXPECT_THAT(visibleText(dialog()), testing::Not(mentions("Stride")));
  EXPECT_FALSE(find<QAbstractButton>(dialog(), "Open").isEnabled());
  EXPECT_EQ(find<QComboBox>(dialog(), "Delimiter").lineEdit()->placeholderText(), "Auto: Semicolon");
  choose("Decimal mark", "Comma");
  EXPECT_EQ(previewed(0, 0), "1.234");
  accept();
  EXPECT_THAT(openedTable(), ElementsAre("price float64: 1.234", "n int64: 5"));
}

TEST_F(Importing, ANoteLeadsToASecondReadingBesideTheFirst) {
  open(folder.write("days.csv", "day,n\n03/04/2025,1\n"));
  EXPECT_THAT(visibleText(window), mentions("the day or the month first"));
  press("Reading options…");
  choose("Dates", "Month");
  accept();
  EXPECT_EQ(find<QTabWidget>(window).tabText(1), "days.csv (2)");
  EXPECT_EQ(openedTable().front(), "day date: 2025-03-04");
}

TEST_F(Importing, ReadsAnAppendedFileAgainInItsPlace) {
  open(folder.write("first.csv", "day,n\n2025-01-31,1\n"));
  const std::filesystem::path second = folder.write("second.csv", "day,n\n03/04/2025,1\n");
  addStepNamed("Append", [second] { answerNextFileDialog(second); });
  press("Reading options…");
  choose("Dates", "Month");
  accept();
  EXPECT_EQ(find<QTabWidget>(window).count(), 2);
  const model::TableInfo& both = workspace.table(workspace.current())->info();
  EXPECT_EQ(both.rows, 2);
  EXPECT_EQ(both.columns.front().kind, ColumnKind::date);
}

TEST_F(Importing, OffersToSkipRaggedRowsAndToDropStrayWords) {
  open(folder.write("a.csv", "a,b\n1,2\n3\n4,lost\n5,6\n"));
  EXPECT_THAT(visibleText(window), mentions("line 3"));
  press("Skip such rows");
  EXPECT_THAT(visibleText(window), mentions("line 4", "lost"));
  press("Treat as missing");
  EXPECT_THAT(openedTable(), ElementsAre("a int64: 1|4|5", "b int64: 2||6"));
}

TEST_F(Importing, ChoosesColumnsAndTheirTypesAndTellsTheMemory) {
  open(folder.write("a.csv", "a,b,c\n1,2,3\n4,5,6\n"));
  window.opener().reopen(workspace.current());
  settle();
  EXPECT_THAT(visibleText(dialog()), mentions("2 rows of 3 columns: 48 bytes"));
  auto& columns = find<QTreeWidget>(dialog(), "Columns");
  columns.setCurrentItem(columns.topLevelItem(1));
  QTest::keyClick(&columns, Qt::Key_Space);
  columns.setCurrentItem(columns.topLevelItem(2));
  QTest::keyClick(&columns, Qt::Key_Right);
  auto& types = find<QMenu>(columns);
  types.setActiveAction(types.actions().back());
  QTest::keyClick(&types, Qt::Key_Return);
  settle();
  EXPECT_THAT(visibleText(dialog()), mentions("2 rows of 2 columns: 18 bytes"));
  EXPECT_EQ(previewed(1, 1), "6");
  accept();
  EXPECT_THAT(openedTable(), ElementsAre("a int64: 1|4", "c int8: 3|6"));
}

TEST_F(Importing, ListsTheSheets) {
  writeWorkbook(folder / "a.xlsx",
                {{{"May", "<row><c><v>1</v></c></row>"}, {"June", "<row><c><v>2</v></c></row>"}}});
  open(folder / "a.xlsx");
  press("Reading options…");
  choose("Sheet", "June");
  EXPECT_EQ(previewed(0, 0), "2");
  QTest::keyClick(&dialog(), Qt::Key_Return);
  settle();
  EXPECT_THAT(openedTable(), ElementsAre("c1 int64: 2"));
  EXPECT_EQ(find<QTabWidget>(window).tabText(1), "a June.xlsx");
}

TEST_F(Importing, AsksForTheSheetWhenAWorkbookIsAppendedToItself) {
  writeWorkbook(folder / "a.xlsx",
                {{{"May", "<row><c><v>1</v></c></row>"}, {"June", "<row><c><v>2</v></c></row>"}}});
  open(folder / "a.xlsx");
  addStepNamed("append", [this] { answerNextFileDialog(folder / "a.xlsx"); });
  choose("Sheet", "June");
  QTest::keyClick(&dialog(), Qt::Key_Return);
  settle();
  EXPECT_EQ(find<QTabWidget>(window).tabText(1), "a June.xlsx");
}

TEST_F(Importing, SuggestsARawLayoutAndStridesIt) {
  open(folder.write("rock_5x3x2.raw", bytesOf(stairs<std::uint16_t>())));
  EXPECT_THAT(visibleText(dialog()), mentions("5 × 3 × 2 voxels of uint16: 60 bytes"));
  auto& slice = find<QWidget>(dialog(), "Middle slice");
  const QPoint middle = slice.rect().center();
  EXPECT_LT(colorAt(slice, middle - QPoint(0, slice.width() / 4)).lightness(),
            colorAt(slice, middle).lightness());
  fillIn("stride", "2");
  EXPECT_THAT(visibleText(dialog()), mentions("3 × 2 × 1 voxels of uint16: 12 bytes"));
  accept();
  EXPECT_THAT(hostValues(std::get<Volume>(opened()).values), ElementsAre(0, 2, 4, 20, 22, 24));
}

TEST_F(Importing, TakesManySlicesForTheirFolder) {
  QStringList paths;
  for (int z = 0; z < 12; ++z) {
    const auto path = folder / std::format("s{}.tif", z);
    io::writeFile(Executor(Device::cpu), path, Volume{{1, 1, 1}, hostArray(std::vector{z})});
    paths << QString::fromStdString(path);
  }
  window.opener().openAll(paths);
  settle();
  EXPECT_EQ(find<QTabWidget>(window).count(), 1);
  EXPECT_THAT(hostValues(std::get<Volume>(opened()).values),
              ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11));
}

TEST_F(Importing, PastesCellsFromASpreadsheet) {
  const auto paste = [&](const QString& text, const QString& html = {}) {
    auto* mime = new QMimeData;
    mime->setText(text);
    if (!html.isEmpty()) mime->setHtml(html);
    QApplication::clipboard()->setMimeData(mime);
    QTest::keySequence(&window, QKeySequence::Paste);
    settle();
  };
  paste(" ");
  EXPECT_THAT(visibleText(window), mentions("no cells"));
  paste("city\tprice\r\nZürich\t1,5\r\n");
  EXPECT_THAT(openedTable(), ElementsAre("city text: Zürich", "price float64: 1.5"));
  paste("Home city\nNew York\n", "<table><tr><td>");
  EXPECT_THAT(openedTable(), ElementsAre("Home city text: New York"));
  EXPECT_FALSE(QSettings().contains("recent"));
}

TEST_F(Importing, TheGuardAgainstFormulasCanBeTurnedOff) {
  open(folder.write("a.csv", "a,b\n=1+1,2\n"));
  press("Dedup");
  exportTo("guarded.csv");
  EXPECT_THAT(folder.read("guarded.csv"), mentions("\"'=1+1\""));
  widgets::setGuardsFormulas(false);
  exportTo("bare.csv");
  EXPECT_THAT(folder.read("bare.csv"), mentions("\"=1+1\""));
}

}  // namespace
}  // namespace warplens::test
