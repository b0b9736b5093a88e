#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/io/read_options.hpp"

namespace warplens::io {

/// Where the table lies in a text file.
struct TextLayout {
  char delimiter = ',';
  /// One for each field of a row; empty where the file gives none.
  std::vector<std::string> names;
  /// From the first row of data to the end of the file.
  std::string_view body;
  Index bodyLine = 1;
  /// The first line above the table that was passed over as a title, if any.
  std::string title;
};

/// Judges by the top of the file. `namedCsv` makes blanks between words less likely to be the delimiter.
TextLayout findLayout(std::string_view text, const ReadOptions& options, bool namedCsv);

}  // namespace warplens::io
