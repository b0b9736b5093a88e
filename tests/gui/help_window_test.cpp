#include <QClipboard>
#include <QScrollBar>
#include <QTextBlock>
#include <QTreeWidget>

#include "app/gui/help/manual_window.hpp"
#include "compute/backend/gpu.hpp"
#include "tests/gui/window_test.hpp"
#include "tests/support/errors.hpp"
#include "widgets/chrome/markdown_view.hpp"

namespace warplens::test {
namespace {

class Help : public WindowTest {
 protected:
  void chooseHelp(const QString& item) {
    const QList<QAction*> actions = window.findChildren<QAction*>();
    (*std::ranges::find(actions, item, &QAction::text))->trigger();
  }

  gui::ManualWindow& manual() { return find<gui::ManualWindow>(window); }
  widgets::MarkdownView& page() { return find<widgets::MarkdownView>(manual()); }
  QTreeWidget& contents() { return find<QTreeWidget>(manual()); }
  QString title() { return contents().currentItem()->text(0); }

  QList<QTreeWidgetItem*> listedPages() {
    QList<QTreeWidgetItem*> pages;
    for (QTreeWidgetItemIterator item(&contents(), QTreeWidgetItemIterator::NoChildren); *item != nullptr;
         ++item) {
      if (!(*item)->isHidden()) pages << *item;
    }
    return pages;
  }

  QList<QTextCharFormat> formatsOfPage() {
    QList<QTextCharFormat> formats;
    for (QTextBlock block = page().document()->begin(); block.isValid(); block = block.next()) {
      for (const QTextLayout::FormatRange& run : block.textFormats()) formats << run.format;
    }
    return formats;
  }
};

TEST_F(Help, ListsEveryPageAndEachLinkAndPictureLeadsSomewhere) {
  press("New here? Read the manual");
  ASSERT_EQ(listedPages().size(), QDir(":/manual/docs", "*.md").count());
  QSet<QUrl> places;
  QSet<QUrl> targets;
  for (QTreeWidgetItem* item : listedPages()) {
    contents().setCurrentItem(item);
    const QUrl here = page().source();
    places << here;
    EXPECT_FALSE(page().toPlainText().contains("\\|")) << here.path().toStdString();
    // Qt spoils the first cell of a table that comes straight after code.
    for (const QTextFrame* table : page().document()->rootFrame()->childFrames())
      EXPECT_NE(table->firstCursorPosition().block().text(), "") << here.path().toStdString();
    for (const QTextCharFormat& format : formatsOfPage()) {
      for (const QString& anchor : format.anchorNames()) places << here.resolved('#' + anchor);
      if (!format.anchorHref().isEmpty()) targets << here.resolved(format.anchorHref());
      if (format.isImageFormat()) {
        const QString name = format.toImageFormat().name();
        EXPECT_FALSE(page().document()->resource(QTextDocument::ImageResource, name).value<QImage>().isNull())
            << name.toStdString();
      }
    }
  }
  EXPECT_GT(targets.size(), 20);
  EXPECT_THAT(QUrl::toStringList((targets - places).values()), testing::IsEmpty());
}

TEST_F(Help, FollowsALinkToAHeadingAndBack) {
  chooseHelp("Mouse and &Keys");
  EXPECT_THAT(page().toPlainText().toStdString(), mentions("Ctrl+Shift+Z"));
  page().setSource(QUrl("formats.md#limits"));
  EXPECT_EQ(title(), "Formats");
  EXPECT_GT(page().verticalScrollBar()->value(), 1000);
  click(find<QAbstractButton>(manual(), "Back"));
  EXPECT_EQ(title(), "Mouse and keys");
  EXPECT_THAT(formatsOfPage().front().anchorNames(), testing::ElementsAre("mouse-and-keys"));
}

TEST_F(Help, ASearchLeavesThePagesThatHaveAllItsWordsAndShowsTheBest) {
  chooseHelp("&Manual");
  const qsizetype all = listedPages().size();
  auto& search = find<QLineEdit>(manual());
  type(search, "tilted GANTRY");
  EXPECT_EQ(title(), "Formats");
  EXPECT_LT(listedPages().size(), 3);
  EXPECT_EQ(page().textCursor().selectedText(), "tilted gantry");
  type(search, "gantry  tilted");
  EXPECT_EQ(title(), "Formats");
  EXPECT_EQ(page().textCursor().selectedText(), "tilted");
  // Earlier pages mention these too.
  type(search, "porosity");
  EXPECT_EQ(title(), "Regions and porosity");
  type(search, "remove duplicates");
  EXPECT_EQ(title(), "Cleaning a table");
  type(search, "porosity zzz(");
  EXPECT_THAT(visibleText(manual()), mentions("No page"));
  search.clear();
  EXPECT_EQ(listedPages().size(), all);
}

TEST_F(Help, AboutNamesTheGpuOrSaysWhyThereIsNone) {
  const std::string verdict = cuda::gpu().usable() ? cuda::gpu().name : cuda::gpu().problem;
  onNextDialog([&](QWidget& about) {
    settle();
    EXPECT_THAT(visibleText(about), mentions("Driver", verdict));
    click(find<QAbstractButton>(about, "Co&py"));
    about.close();
  });
  chooseHelp("&About WarpLens");
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(), mentions("Version: ", verdict));
}

}  // namespace
}  // namespace warplens::test
