#pragma once

#include <algorithm>

#include "app/io/text/cells.hpp"
#include "app/io/text/text_source.hpp"

namespace warplens::io {

/// The cells and numbers are this rank's rows. All else is the same on every rank.
struct SplitColumns {
  /// Of a column of plain numbers, only a few that tell of the decimal mark.
  std::vector<Cells> cells;
  /// For each column that has only plain numbers, or only plain times, and missing values.
  std::vector<std::optional<Column>> numbers;
  /// Each of those has an empty cell somewhere.
  bool numbersHaveBlanks = true;
  /// Left out, on request.
  Index raggedRows = 0;

  [[nodiscard]] bool isAllText() const {
    return std::ranges::none_of(numbers, &std::optional<Column>::has_value);
  }
};

/// On all cores. Arrow only splits: left to choose types, it would read 007 as 7 and round long ids.
/// The columns marked in `asText` keep their text whatever it is.
SplitColumns splitIntoColumns(const Executor& executor, const TextSource& source, const Notation& notation,
                              std::vector<bool> asText);

}  // namespace warplens::io
