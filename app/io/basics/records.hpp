// Splits text as Arrow's parser does. That one is fast, but tells neither a file's layout nor a line number.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/portable.hpp"

namespace warplens::io {

/// The delimiter that stands for any run of blanks.
inline constexpr char anyBlanks = ' ';

struct Record {
  /// Trimmed and unquoted.
  std::vector<std::string> fields;
  /// It tells for each field whether it stood in quotes.
  std::vector<bool> quoted;
  /// As it stands in the file, without the line break.
  std::string_view text;
  Index line = 0;
  bool unclosedQuote = false;

  [[nodiscard]] Index filledFields() const;
  /// Whether that field is there, is a value, and stood in no quotes.
  [[nodiscard]] bool hasBareValueAt(std::size_t column) const;
};

class RecordReader {
 public:
  RecordReader(std::string_view text, char delimiter, Index firstLine = 1)
      : rest_(text), delimiter_(delimiter), line_(firstLine) {}

  std::optional<Record> next();

 private:
  std::string takeField(Record& record);
  void takeQuoted(Record& record, std::string& field);
  bool takeDelimiter();

  std::string_view rest_;
  char delimiter_;
  Index line_;
};

/// Removes one line from `text`, whichever way it ends, and gives it without its line break.
std::string_view takeLine(std::string_view& text);

/// Whether a line starts as a comment does. In "#,name", the sign is the name of a column.
bool isComment(std::string_view line);

/// Whether a line is a comment beyond doubt, since a space follows its sign.
bool isRemark(std::string_view line);

/// Turns text separated by spaces into text separated by tabs. It empties the comments, or just the remarks.
/// The text is whole lines, and `quoted` carries an open quote from one call to the next.
std::string blanksToTabs(std::string_view text, bool hashStartsData, bool& quoted);

}  // namespace warplens::io
