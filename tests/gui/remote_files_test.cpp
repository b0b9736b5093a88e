// The files of a server, and those that travel to it and from it.
#include <QClipboard>
#include <QListWidget>
#include <QMimeData>
#include <QTreeWidget>

#include "tests/gui/remote_test.hpp"

namespace warplens::test {
namespace {

class RemoteFiles : public RemoteTest {
 protected:
  RemoteFiles() { connectTo("gpu"); }

  static QTreeWidgetItem& entry(QWidget& dialog, const QString& name) {
    const QString label = "Files";
    const auto& files = find<QTreeWidget>(dialog, label);
    waitUntil([&] { return !files.findItems(name, Qt::MatchExactly).isEmpty(); });
    return *files.findItems(name, Qt::MatchExactly).front();
  }

  static void activate(QTreeWidgetItem& item) {
    item.treeWidget()->setCurrentItem(&item);
    QTest::keyClick(item.treeWidget(), Qt::Key_Return);
  }

  [[nodiscard]] std::filesystem::path pathOfCurrent() const {
    return workspace.document().at(workspace.current()).path;
  }

  void paste(QMimeData* mime) {
    QApplication::clipboard()->setMimeData(mime);
    window.opener().paste();
    settle();
  }
};

TEST_F(RemoteFiles, AreBrowsedPreviewedAndOpened) {
  server.write("runs/june <b>.csv", "height\n170\n181\n");
  server.write("runs/notes.docx", "");
  onNextDialog([](QWidget& dialog) {
    activate(entry(dialog, "runs"));
    QTreeWidgetItem& june = entry(dialog, "june <b>.csv");
    EXPECT_EQ(june.treeWidget()->topLevelItemCount(), 1);
    june.treeWidget()->setCurrentItem(&june);
    waitUntil([&] { return visibleText(dialog).find("Looking at the file") == std::string::npos; });
    EXPECT_EQ(find<QTableView>(dialog, "First rows").model()->index(1, 0).data(), "181");
    activate(june);
  });
  press("Open a file…");
  EXPECT_EQ(pathOfCurrent(), server.home() / "runs/june <b>.csv");

  onNextDialog([](QWidget& dialog) {
    EXPECT_EQ(find<QListWidget>(dialog, "Places").findItems("runs", Qt::MatchExactly).size(), 1);
    std::ignore = entry(dialog, "june <b>.csv");
    auto& name = find<QLineEdit>(dialog, "fileNameEdit");
    type(name, "absent.csv");
    QTest::keyClick(&name, Qt::Key_Return);
    waitUntil([&] { return visibleText(dialog).find("runs/absent.csv on gpu") != std::string::npos; });
    type(name, "~/points.csv");
    QTest::keyClick(&name, Qt::Key_Return);
  });
  pressKeys("Ctrl+O");
  EXPECT_EQ(pathOfCurrent(), server.home() / "points.csv");
}

TEST_F(RemoteFiles, OneOfThisComputerIsSentUpWithItsVoxelsAndNothingElse) {
  folder.write("scan.mhd",
               "NDims = 3\nDimSize = 2 2 1\nElementType = MET_UCHAR\nElementDataFile = scan.raw\n");
  folder.write("scan.raw", "abcd");
  folder.write("scan.txt", "private");
  chooseOnThisComputer("Send from This Computer…", folder / "scan.mhd");
  press("Open a file…");
  const std::filesystem::path there = pathOfCurrent().parent_path();
  EXPECT_EQ(there.parent_path(), server.home() / model::uploadsFolder);
  EXPECT_EQ(workspace.volume(workspace.current()).info.shape, (Shape{2, 2, 1}));
  EXPECT_FALSE(exists(there / "scan.txt"));
  EXPECT_EQ(status(there).permissions(), std::filesystem::perms::owner_all);
}

TEST_F(RemoteFiles, PastedCellsAndFilesGoUp) {
  auto* cells = new QMimeData;
  cells->setText("x\ty\n1\t2\n3\t4\n");
  paste(cells);
  EXPECT_EQ(scatter().picture().markers.size(), 2);
  EXPECT_FALSE(server.hasTemporaryFiles());

  auto* files = new QMimeData;
  files->setUrls({QUrl::fromLocalFile(folder.write("three.csv", "x,y\n1,2\n3,4\n5,6\n").c_str())});
  paste(files);
  waitUntil([this] { return tabCount() == 2; });
  EXPECT_THAT(pathOfCurrent().native(), mentions(model::uploadsFolder));
}

TEST_F(RemoteFiles, AnExportGoesToEitherMachine) {
  open("points.csv");
  answerNextFileDialog("copy");
  pressKeys("Ctrl+Shift+E");
  EXPECT_THAT(server.read("copy.csv"), mentions("8.5,8"));

  chooseOnThisComputer("Save on This Computer…", folder / "copy.csv");
  pressKeys("Ctrl+Shift+E");
  EXPECT_EQ(folder.read("copy.csv"), server.read("copy.csv"));
  waitUntil([this] { return !server.hasTemporaryFiles(); });
}

TEST_F(RemoteFiles, AZarrIsFetchedAsAFolder) {
  generate({{"kind", "porous"}, {"shape", {40, 30, 20}}});
  write(workspace, outputOf(workspace, {workspace.current()}), folder / "scan.zarr",
        gui::Destination::thisComputer);
  settle();
  EXPECT_EQ(readVolume("scan.zarr").shape, (Shape{40, 30, 20}));
  EXPECT_EQ(folder.fileCount(), 1);
}

TEST_F(RemoteFiles, WorkThatWasOpenHereFollowsItsFileToTheServer) {
  window.connectionBar().useThisComputer();
  openPoints();
  addKMeans("2");
  const model::Json before = reports();
  // This server shares the computer's disk, so the file has to be gone while it looks.
  rename(folder / "points.csv", folder / "aside.csv");
  connectTo("gpu");
  EXPECT_THAT(visibleText(window), mentions("points.csv is no longer at", "on gpu"));
  chooseOnThisComputer("Send from This Computer…", folder / "aside.csv");
  press("Locate…");
  EXPECT_THAT(pathOfCurrent().native(), mentions(model::uploadsFolder));
  EXPECT_EQ(reports(), before);
}

TEST_F(RemoteFiles, AProjectFromThisComputerIsNotTakenForTheServers) {
  model::Project project;
  project.document.add({.name = "here.csv", .path = folder.write("here.csv", "x\n1\n"), .wasOpened = true});
  chooseOnThisComputer("Send from This Computer…",
                       folder.write("a.warplens", model::projectText(project, folder / "a.warplens")));
  press("Open a file…");
  EXPECT_FALSE(engine().remote().isUsed());
  EXPECT_EQ(pathOfCurrent(), folder / "here.csv");
}

TEST_F(RemoteFiles, AProjectOnTheServerOpensThereAndLeadsNowhereElse) {
  model::Project project{.remote = {.launcher = "touch launched"}};
  project.document.add({.name = "points.csv", .path = server.home() / "points.csv", .wasOpened = true});
  server.write("work/old.warplens", model::projectText(project, server.home() / "work/old.warplens"));
  open("work/old.warplens");
  EXPECT_EQ(engine().remote(), model::Remote{"gpu"});
  EXPECT_EQ(pathOfCurrent(), server.home() / "points.csv");
}

}  // namespace
}  // namespace warplens::test
