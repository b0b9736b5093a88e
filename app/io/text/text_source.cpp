#include "app/io/text/text_source.hpp"

#include <arrow/buffer.h>

#include <algorithm>
#include <format>

#include "app/io/basics/names.hpp"
#include "app/io/reading.hpp"
#include "app/io/stream.hpp"
#include "app/io/text/quotes.hpp"
#include "base/error.hpp"
#include "base/format.hpp"

namespace warplens::io {

TextSource::TextSource(const Executor& executor, std::filesystem::path path, const ReadOptions& options)
    : executor_(&executor), path_(std::move(path)), options_(&options) {
  if (!takeTop()) takeWhole();
}

TextSource::TextSource(const Executor& executor, std::filesystem::path path, const ReadOptions& options,
                       Decoded text)
    : executor_(&executor), path_(std::move(path)), options_(&options), whole_(true), share_(text.share) {
  take(std::move(text.text));
  if (share_ < 1) keepFirstRows();
}

// The last record may be cut short, so it is never kept.
void TextSource::keepFirstRows() {
  const std::string_view top = layout_.body;
  RecordReader reader(top, layout_.delimiter);
  for (Index rows = 0; const auto record = reader.next(); ++rows) {
    layout_.body = {top.begin(), record->text.begin()};
    if (rows == previewRows) break;
  }
  if (layout_.body.empty()) throw Error("its rows are too long for a preview");
  share_ *= static_cast<double>(layout_.body.size()) / static_cast<double>(top.size());
}

void TextSource::take(std::string text) {
  escapesQuotes_ = escapesQuotesWithBackslash(text);
  text_ = arrow::Buffer::FromString(escapesQuotes_ ? withQuotesDoubled(text) : std::move(text));
  layout_ = findLayout(withoutByteOrderMark(std::string_view(*text_)), *options_,
                       hasExtension(withoutGz(path_), ".csv"));
}

// The top will do if it holds all that the layout is judged by.
bool TextSource::takeTop() {
  constexpr Index topBytes = Index{4} << 20;
  constexpr Index enoughLines = 10;
  std::optional<std::string> top = readTop(openDecoded(path_, options_->encoding), topBytes);
  if (!top) return false;
  try {
    take(std::move(*top));
  } catch (const Error&) {
    return false;
  }
  return std::ssize(layout_.body) > topBytes / 2 && std::ranges::count(layout_.body, '\n') > enoughLines;
}

void TextSource::takeWhole() {
  take(readDecoded(*executor_, path_, options_->encoding).text);
  whole_ = true;
}

TextStream TextSource::openRows() const {
  const Index offset = layout_.body.data() - text_->data_as<char>();
  if (whole_) return TextStream::ofBuffer(arrow::SliceBuffer(text_, offset, std::ssize(layout_.body)));
  TextStream stream = openDecoded(path_, options_->encoding);
  if (escapesQuotes_) stream = stream.rewrittenByLines(withQuotesDoubled);
  skipBytes(*executor_, *stream.text, offset);
  const Index footer = options_->skipFooter.value_or(0);
  if (footer == 0) return stream;
  return stream.rewritten([footer](std::string_view& pending, bool /*isLast*/) {
    const std::string_view rows = withoutLastLines(pending, footer);
    pending.remove_prefix(rows.size());
    return std::string(rows);
  });
}

TextStream TextSource::openBody() const {
  if (layout_.delimiter != anyBlanks) return openRows();
  return openRows().rewrittenByLines(
      [hashStartsData = layout_.hashStartsData, quoted = false](std::string_view lines) mutable {
        return blanksToTabs(lines, hashStartsData, quoted);
      });
}

char TextSource::delimiter() const {
  return layout_.delimiter == anyBlanks ? '\t' : layout_.delimiter;
}

void TextSource::rejectFaultyLine() const {
  executor_->shards().onFirst([this] {
    if (!whole_) requireText(*executor_, openDecoded(path_, options_->encoding));
    rejectFaultyRecord();
  });
}

void TextSource::rejectFaultyRecord() const {
  const TextStream rows = openRows();
  std::string text;
  Index line = layout_.bodyLine;
  for (bool isLast = false; !isLast;) {
    requireHostMemory(4 * std::ssize(text));
    const auto piece = orThrow(rows.text->Read(std::max(bytesPerStep, std::ssize(text))));
    isLast = piece->size() == 0;
    text += std::string_view(*piece);
    RecordReader reader(text, layout_.delimiter, line);
    std::optional<Record> record = reader.next();
    // The last record may go on in the next piece, and so waits for that.
    for (auto next = reader.next(); record && (next || isLast); next = reader.next()) {
      executor_->checkStop();
      requireSound(*record);
      record = std::move(next);
    }
    if (!record) continue;
    line = record->line;
    text.erase(0, record->text.data() - text.data());
  }
}

void TextSource::requireSound(const Record& record) const {
  if (record.unclosedQuote)
    throw Error(std::format("line {} opens a quote that is never closed", record.line));
  if (skipsRagged() || record.fields.size() == layout_.names.size() ||
      isFiller(record.text, layout_.delimiter))
    return;
  const std::string cause = std::format("line {} has {}, but the table has {}", record.line,
                                        formatCount(std::ssize(record.fields), "field"),
                                        formatCount(std::ssize(layout_.names), "column"));
  if (escapesQuotesWithBackslash(record.text))
    throw Error(cause + "; it has a quote after a backslash, so save the file with its quotes doubled");
  if (record.line > layout_.bodyLine)
    throw ParameterError("skip-ragged", cause + "; mend it, or skip such rows");
  throw ParameterError("skip-rows", cause + "; if the table starts lower down, skip the rows above it");
}

bool isFiller(std::string_view row, char delimiter) {
  return isComment(row) || row.find_first_not_of(std::string{' ', '\t', delimiter}) == std::string_view::npos;
}

}  // namespace warplens::io
