#include "app/io/text/text_source.hpp"

#include <arrow/buffer.h>
#include <arrow/io/memory.h>

#include <algorithm>
#include <format>

#include "app/io/basics/names.hpp"
#include "app/io/basics/records.hpp"
#include "app/io/reading.hpp"
#include "app/io/stream.hpp"
#include "app/io/text/quotes.hpp"
#include "base/error.hpp"
#include "base/format.hpp"

namespace warplens::io {

TextSource::TextSource(const Executor& executor, std::filesystem::path path, const ReadOptions& options)
    : executor_(&executor), path_(std::move(path)), options_(&options) {
  if (options.encoding || options.skipFooter > 0 || !takeTop()) takeWhole();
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
  text_ =
      arrow::Buffer::FromString(escapesQuotesWithBackslash(text) ? withQuotesDoubled(text) : std::move(text));
  layout_ = findLayout(withoutByteOrderMark(std::string_view(*text_)), *options_,
                       hasExtension(withoutGz(path_), ".csv"));
}

// The top will do if it holds all that the layout is judged by.
bool TextSource::takeTop() {
  constexpr Index topBytes = Index{4} << 20;
  constexpr Index enoughLines = 10;
  std::optional<std::string> top = readTop(path_, topBytes);
  if (!top || escapesQuotesWithBackslash(*top)) return false;
  try {
    take(std::move(*top));
  } catch (const Error&) {
    return false;
  }
  return layout_.delimiter != anyBlanks && std::ssize(layout_.body) > topBytes / 2 &&
         std::ranges::count(layout_.body, '\n') > enoughLines;
}

void TextSource::takeWhole() {
  take(readDecoded(*executor_, path_, options_->encoding).text);
  whole_ = true;
}

std::shared_ptr<arrow::io::InputStream> TextSource::openBody() const {
  if (layout_.delimiter == anyBlanks) {
    return std::make_shared<arrow::io::BufferReader>(
        arrow::Buffer::FromString(blanksToTabs(layout_.body, layout_.hashStartsData)));
  }
  const Index offset = layout_.body.data() - text_->data_as<char>();
  if (whole_) {
    return std::make_shared<arrow::io::BufferReader>(
        arrow::SliceBuffer(text_, offset, std::ssize(layout_.body)));
  }
  auto input = openInput(path_);
  orThrow(input->Advance(offset));
  return input;
}

char TextSource::delimiter() const {
  return layout_.delimiter == anyBlanks ? '\t' : layout_.delimiter;
}

Index TextSource::bodyBytes() const {
  return whole_ ? std::ssize(layout_.body) : static_cast<Index>(std::filesystem::file_size(path_));
}

void TextSource::rejectFaultyLine() {
  if (!whole_) takeWhole();
  RecordReader reader(layout_.body, layout_.delimiter, layout_.bodyLine);
  while (const auto record = reader.next()) {
    executor_->checkStop();
    if (record->unclosedQuote)
      throw Error(std::format("line {} opens a quote that is never closed", record->line));
    if (skipsRagged() || record->fields.size() == layout_.names.size() ||
        isFiller(record->text, layout_.delimiter))
      continue;
    const std::string cause = std::format("line {} has {}, but the table has {}", record->line,
                                          formatCount(std::ssize(record->fields), "field"),
                                          formatCount(std::ssize(layout_.names), "column"));
    if (escapesQuotesWithBackslash(record->text))
      throw Error(cause + "; it has a quote after a backslash, so save the file with its quotes doubled");
    if (record->line > layout_.bodyLine)
      throw ParameterError("skip-ragged", cause + "; mend it, or skip such rows");
    throw ParameterError("skip-rows", cause + "; if the table starts lower down, skip the rows above it");
  }
}

bool isFiller(std::string_view row, char delimiter) {
  return isComment(row) || row.find_first_not_of(std::string{' ', '\t', delimiter}) == std::string_view::npos;
}

}  // namespace warplens::io
