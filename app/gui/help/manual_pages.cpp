#include "app/gui/help/manual_pages.hpp"

#include <QFile>
#include <QRegularExpression>
#include <QTextDocumentFragment>

namespace warplens::gui {
namespace {

QString manualText(const QString& path) {
  QFile file(":/manual/" + path);
  return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

}  // namespace

qsizetype ManualPage::relevanceTo(const QString& query) const {
  constexpr qsizetype ofTopic = 100;
  constexpr qsizetype ofPhrase = 50;
  const QString topic = title + ' ' + subject;
  qsizetype score = text.contains(query.simplified(), Qt::CaseInsensitive) ? ofPhrase : 0;
  for (const QString& word : query.simplified().split(' ', Qt::SkipEmptyParts)) {
    const qsizetype found = std::min(text.count(word, Qt::CaseInsensitive), qsizetype{10}) +
                            (topic.contains(word, Qt::CaseInsensitive) ? ofTopic : 0);
    if (found == 0) return 0;
    score += found;
  }
  return score;
}

QList<ManualPage> readManual() {
  const QRegularExpression row(
      R"(^\| (?:\*\*(?<section>.+?)\*\*|\[(?<title>.+?)\]\(docs/(?<file>.+?)\)) \|(?<subject>.*)\|)",
      QRegularExpression::MultilineOption);
  QList<ManualPage> pages;
  QString section;
  for (const QRegularExpressionMatch& found : row.globalMatch(manualText("README.md"))) {
    if (found.hasCaptured("section")) {
      section = found.captured("section");
      continue;
    }
    const QString file = found.captured("file");
    pages.append({section, found.captured("title"), file, found.captured("subject").trimmed(),
                  QTextDocumentFragment::fromMarkdown(manualText("docs/" + file)).toPlainText()});
  }
  return pages;
}

}  // namespace warplens::gui
