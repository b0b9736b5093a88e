#include <QClipboard>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>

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
  QListWidget& pages() { return find<QListWidget>(manual()); }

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
  ASSERT_EQ(pages().count(), QDir(":/manual/docs", "*.md").count());
  QSet<QUrl> places;
  QSet<QUrl> targets;
  for (int row = 0; row < pages().count(); ++row) {
    pages().setCurrentRow(row);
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
  EXPECT_EQ(pages().currentItem()->text(), "Formats");
  EXPECT_GT(page().verticalScrollBar()->value(), 1000);
  click(find<QAbstractButton>(manual(), "Back"));
  EXPECT_EQ(pages().currentItem()->text(), "Mouse and keys");
  EXPECT_THAT(formatsOfPage().front().anchorNames(), testing::ElementsAre("mouse-and-keys"));
}

TEST_F(Help, ASearchLeavesThePagesThatHaveTheText) {
  chooseHelp("&Manual");
  type(find<QLineEdit>(manual()), "tilted GANTRY");
  EXPECT_EQ(pages().currentItem()->text(), "Formats");
  EXPECT_TRUE(pages().item(0)->isHidden());
  EXPECT_EQ(page().textCursor().selectedText(), "tilted gantry");
  type(find<QLineEdit>(manual()), "Choose k under");
  EXPECT_EQ(pages().currentItem()->text(), "Your first table");
  type(find<QLineEdit>(manual()), "zzz");
  EXPECT_THAT(visibleText(manual()), mentions("No page"));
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
