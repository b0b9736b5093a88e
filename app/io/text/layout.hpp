#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/io/basics/read_options.hpp"

namespace warplens::io {

/// Where the table lies in a text file.
struct TextLayout {
  char delimiter = ',';
  /// One for each field of a row; empty where the file gives none.
  std::vector<std::string> names;
  /// From the first row of data to the last.
  std::string_view body;
  Index bodyLine = 1;
  /// Lines above the first row, and whether that has the names.
  Index skippedLines = 0;
  bool hasHeader = false;
  /// A column whose cells are all quoted is text, whatever they look like.
  bool quotesMarkText = false;
  /// These columns may be such, to judge by the top.
  std::vector<bool> quotedColumns;
  /// See Sample.
  bool hashStartsData = false;
  /// Of the lines that were passed over.
  std::vector<Note> notes;
};

/// Empty lines do not count.
std::string_view withoutLastLines(std::string_view text, Index lines);

/// Judges by the top of the file. See chooseDelimiter for `namedCsv`.
TextLayout findLayout(std::string_view text, const ReadOptions& options, bool namedCsv);

}  // namespace warplens::io
