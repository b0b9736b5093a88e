#include "widgets/chrome/markdown_view.hpp"

#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

constexpr int pageMargin = 24;

/// Makes a heading's anchor as GitHub does, so that a link works both there and here.
QString anchorOf(const QString& heading) {
  return heading.toLower().remove(QRegularExpression(R"([^\w\- ])")).replace(' ', '-');
}

/// Each run of text with one format, selected. Editing while Qt's iterators walk them would upset those.
QList<QTextCursor> fragmentsOf(QTextDocument& document) {
  QList<QTextCursor> all;
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    for (auto run = block.begin(); !run.atEnd(); ++run) {
      QTextCursor& cursor = all.emplace_back(&document);
      cursor.setPosition(run.fragment().position());
      cursor.setPosition(run.fragment().position() + run.fragment().length(), QTextCursor::KeepAnchor);
    }
  }
  return all;
}

void styleBlock(const QTextBlock& block) {
  QTextCursor cursor(block);
  QTextBlockFormat format = block.blockFormat();
  const auto isCode = [](const QTextBlock& one) {
    return one.isValid() && one.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
  };
  if (format.headingLevel() > 0) {
    format.setTopMargin(block.position() == 0 ? 0 : 22);
    format.setBottomMargin(8);
    QTextCharFormat anchor;
    anchor.setAnchor(true);
    anchor.setAnchorNames({anchorOf(block.text())});
    cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(anchor);
  } else if (isCode(block)) {
    format.setBackground(theme().grid);
    format.setNonBreakableLines(false);
    format.setTopMargin(isCode(block.previous()) ? 0 : 10);
    format.setBottomMargin(isCode(block.next()) ? 0 : 10);
  } else if (cursor.currentTable() == nullptr) {
    format.setTopMargin(block.textList() != nullptr ? 4 : 10);
    format.setBottomMargin(block.textList() != nullptr ? 4 : 10);
    format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
  }
  cursor.setBlockFormat(format);
}

void styleTable(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setBorderCollapse(true);
  format.setBorder(1);
  format.setBorderBrush(theme().border);
  format.setCellPadding(6);
  format.setTopMargin(6);
  format.setBottomMargin(6);
  table.setFormat(format);
  for (int column = 0; column < table.columns(); ++column) {
    QTextTableCell heading = table.cellAt(0, column);
    QTextCharFormat look = heading.format();
    look.setBackground(theme().window);
    heading.setFormat(look);
  }
}

}  // namespace

MarkdownView::MarkdownView(QWidget* parent) : QTextBrowser(parent) {
  setOpenExternalLinks(true);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);  // Or fitting a picture could change the width again.
  connect(&Themes::instance(), &Themes::changed, this, &MarkdownView::restyle);
  connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& page) {
    restyle();
    if (page.hasFragment()) scrollToAnchor(page.fragment());
  });
}

void MarkdownView::restyle() {
  document()->setDocumentMargin(pageMargin);
  QTextCursor edit(document());
  edit.beginEditBlock();
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) styleBlock(block);
  for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) styleTable(*table);
  }
  // A table's code keeps the backslash that guards its bars.
  for (QTextCursor bar = document()->find("\\|"); !bar.isNull(); bar = document()->find("\\|", bar)) {
    if (bar.currentTable() != nullptr) bar.insertText("|");
  }
  for (QTextCursor& fragment : fragmentsOf(*document())) {
    if (fragment.charFormat().anchorHref().isEmpty()) continue;
    QTextCharFormat link;
    link.setForeground(theme().link);
    fragment.mergeCharFormat(link);
  }
  edit.endEditBlock();
  fitPictures();
  markSought();
}

// Qt would scale them itself, but drops pixels to do it, which makes their text unreadable.
void MarkdownView::fitPictures() {
  for (QTextCursor& fragment : fragmentsOf(*document())) {
    QTextImageFormat format = fragment.charFormat().toImageFormat();
    if (!format.isValid()) continue;
    const QUrl address = document()->baseUrl().resolved(format.name());
    const QImage whole(':' + address.path());
    format.setWidth(std::clamp(viewport()->width() - 2 * pageMargin, 1, std::max(1, whole.width())));
    document()->addResource(
        QTextDocument::ImageResource, address,
        whole.scaledToWidth(qRound(format.width() * devicePixelRatio()), Qt::SmoothTransformation));
    fragment.setCharFormat(format);
  }
}

void MarkdownView::resizeEvent(QResizeEvent* event) {
  QTextBrowser::resizeEvent(event);
  fitPictures();
}

void MarkdownView::setSought(const QString& text) {
  sought_ = text.simplified();
  markSought();
  moveCursor(QTextCursor::Start);
  showNextSought();
}

void MarkdownView::showNextSought() {
  if (sought_.isEmpty()) return;
  if (!find(marked_)) {
    moveCursor(QTextCursor::Start);
    if (!find(marked_)) return;
  }
  // Qt stops as soon as it is at the edge.
  verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect().top() - viewport()->height() / 3);
}

void MarkdownView::markSought() {
  QStringList terms = document()->find(sought_).isNull() ? sought_.split(' ') : QStringList{sought_};
  for (QString& term : terms) term = QRegularExpression::escape(term);
  marked_ = QRegularExpression(terms.join('|'), QRegularExpression::CaseInsensitiveOption);

  QTextCharFormat look;
  look.setBackground(QColor(0xfde725));
  look.setForeground(Qt::black);
  QList<ExtraSelection> marks;
  for (QTextCursor at = document()->find(marked_); at.hasSelection(); at = document()->find(marked_, at))
    marks.append({at, look});
  setExtraSelections(marks);
}

}  // namespace warplens::widgets
