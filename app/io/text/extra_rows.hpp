// Rows that people put among the data, and that are none.
#pragma once

#include <optional>
#include <vector>

#include "app/io/basics/read_options.hpp"
#include "app/io/text/split.hpp"

namespace warplens::io {

/// Spreadsheets save an empty row as a row of delimiters. A row with "" in it has missing values instead.
void dropEmptyRows(std::vector<Cells>& columns, const Notation& notation);

/// Drops the last row if its label is that of a total or is blank, and it adds up the rows above it. Any
/// other row with such a label only gets a note, as does every one if `mayDrop` is false.
std::optional<Note> dropTotals(std::vector<Cells>& columns, const Notation& notation, bool mayDrop);

/// Whether either of those might find something, if it had the text of the plain numbers too.
bool mayHaveExtraRows(const Shards& shards, const SplitColumns& split);

}  // namespace warplens::io
