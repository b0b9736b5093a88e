#pragma once

#include <span>

#include "app/io/basics/read_options.hpp"
#include "app/io/basics/records.hpp"

namespace warplens::io {

using Records = std::span<const Record>;

/// The top of the file as one delimiter splits it, without comments and empty rows.
struct Sample {
  char delimiter = ',';
  std::vector<Record> records;
  /// The last comment above the first record.
  std::optional<Record> comment;
  /// Some of the records start as a comment does.
  bool hashStartsData = false;
  /// The commonest number of fields, and how many records have it.
  std::size_t width = 0;
  std::size_t agreeing = 0;

  [[nodiscard]] bool isRegular() const { return agreeing == records.size(); }
};

/// Splits the top of `text` by the delimiter that makes the most regular table of it.
/// `namedCsv` makes blanks less likely to be that delimiter.
Sample chooseDelimiter(std::string_view text, Index firstLine, const ReadOptions& options, bool namedCsv);

}  // namespace warplens::io
