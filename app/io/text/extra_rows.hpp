// Rows that people put among the data, and that are none.
#pragma once

#include <optional>
#include <vector>

#include "app/io/read_options.hpp"
#include "app/io/text/split.hpp"

namespace warplens::io {

/// Spreadsheets save an empty row as a row of delimiters. In a single column, "" is a missing value instead.
void dropEmptyRows(std::vector<Cells>& columns);

/// Drops the last row if its label is that of a total or is blank, and one of its numbers is the sum of those
/// above it. A total that does not add up only gets a note.
std::optional<Note> dropTotals(std::vector<Cells>& columns, const Notation& notation);

/// Whether either of those might find something, if it had the text of the plain numbers too.
bool mayHaveExtraRows(const SplitColumns& split);

}  // namespace warplens::io
