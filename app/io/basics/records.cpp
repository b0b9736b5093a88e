#include "app/io/basics/records.hpp"

#include <algorithm>

#include "app/io/basics/values.hpp"

namespace warplens::io {
namespace {

constexpr std::string_view blanks = " \t";

bool isLineBreak(char letter) {
  return letter == '\n' || letter == '\r';
}

void skipBlanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
}

/// Whether a record has reached its end.
bool atLineEnd(std::string_view text) {
  return text.empty() || isLineBreak(text.front());
}

}  // namespace

Index Record::filledFields() const {
  return std::ranges::count_if(fields, [](const std::string& field) { return !field.empty(); });
}

std::optional<Record> RecordReader::next() {
  if (rest_.empty()) return std::nullopt;
  Record record{.line = line_};
  const std::string_view start = rest_;
  if (delimiter_ == anyBlanks) skipBlanks(rest_);
  record.fields.push_back(takeField(record));
  while (takeDelimiter()) record.fields.push_back(takeField(record));

  record.text = start.substr(0, start.size() - rest_.size());
  takeLine(rest_);
  ++line_;
  return record;
}

std::string RecordReader::takeField(Record& record) {
  std::string field;
  record.quoted.push_back(rest_.starts_with('"'));
  if (record.quoted.back()) takeQuoted(record, field);
  const auto* end = std::ranges::find_if(rest_, [&](char letter) {
    return letter == delimiter_ || isLineBreak(letter) || (delimiter_ == anyBlanks && letter == '\t');
  });
  field.append(rest_.begin(), end);
  rest_ = {end, rest_.end()};
  return std::string(trimmedField(field));
}

void RecordReader::takeQuoted(Record& record, std::string& field) {
  // A doubled quote closes the field and opens it again.
  for (bool doubled = false; rest_.starts_with('"'); doubled = true) {
    if (doubled) field += '"';
    const std::size_t close = rest_.find('"', 1);
    record.unclosedQuote = close == std::string_view::npos;
    const std::string_view inside = rest_.substr(1, close - 1);
    field += inside;
    line_ += std::ranges::count(inside, '\n');
    rest_.remove_prefix(record.unclosedQuote ? rest_.size() : close + 1);
  }
}

bool RecordReader::takeDelimiter() {
  if (delimiter_ == anyBlanks) skipBlanks(rest_);
  if (atLineEnd(rest_)) return false;
  if (delimiter_ != anyBlanks) rest_.remove_prefix(1);
  return true;
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, isLineBreak));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

bool Record::hasBareValueAt(std::size_t column) const {
  return column < fields.size() && !quoted[column] && isValue(fields[column]);
}

bool isComment(std::string_view line) {
  skipBlanks(line);
  return line.starts_with('#') && line.find_first_of(",;\t|") != 1 && !line.starts_with("#N/A");
}

bool isRemark(std::string_view line) {
  skipBlanks(line);
  return line.starts_with("# ") || line.starts_with("##");
}

std::string blanksToTabs(std::string_view text, bool hashStartsData, bool& quoted) {
  std::string result;
  result.reserve(text.size());
  const auto isSkipped = hashStartsData ? isRemark : isComment;
  while (!text.empty()) {
    std::string_view line = takeLine(text);
    if (!quoted) line = isSkipped(line) ? "" : trimmed(line);
    for (const char letter : line) {
      const char before = result.empty() ? '\n' : result.back();
      if (letter == '"' && (quoted || before == '\n' || before == '\t' || before == '"')) quoted = !quoted;
      if (quoted || blanks.find(letter) == std::string_view::npos) {
        result += letter;
      } else if (before != '\t') {
        result += '\t';
      }
    }
    result += '\n';
  }
  return result;
}

}  // namespace warplens::io
