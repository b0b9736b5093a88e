#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/core/dataset.hpp"

namespace warplens::io {

/// More than this is almost surely an array saved the other way round.
inline constexpr Index maxColumns = 16'384;

enum class DateOrder : std::uint8_t { dayFirst, monthFirst, yearFirst };

/// Overrides of how a file is read. What is left unset is found from the file.
struct ReadOptions {
  /// A space stands for any run of blanks.
  std::optional<char> delimiter;
  std::optional<char> decimal;
  std::optional<DateOrder> dateOrder;
  /// If set, no row of units is looked for.
  std::optional<bool> header;
  /// Lines to pass over at the top.
  std::optional<Index> skipRows;
  /// Lines to pass over at the end. If set, no row of totals is looked for.
  std::optional<Index> skipFooter;
  /// As iconv names it; UTF-8 by default.
  std::optional<std::string> encoding;
  /// Replaces the usual spellings of a missing value. An empty cell is always missing.
  std::optional<std::vector<std::string>> missing;
  /// Columns to keep as they are spelt, whatever they look like.
  std::vector<std::string> textColumns;
  bool transpose = false;
  std::optional<Vector3> spacing;
  std::optional<std::string> unit;
};

/// What the reader decided that the user may not expect.
struct Note {
  std::string text;
  /// The option that overrides it.
  std::string parameter;
};

struct Contents {
  Dataset data;
  std::vector<Note> notes;
};

}  // namespace warplens::io
