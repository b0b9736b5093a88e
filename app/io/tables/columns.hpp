// The user's choice of columns and of their types, for every format of table.
#pragma once

#include "app/io/basics/values.hpp"
#include "app/io/reading.hpp"

namespace warplens::io {

struct WantedColumn {
  Index position = 0;
  std::string name;
};

/// The columns to read, in the file's order, from the names that it gives them: an empty one becomes "c3",
/// and a second "x" becomes "x_2". A preview gets all, so that they can be offered.
std::vector<WantedColumn> chooseColumns(Reading& reading, const std::vector<std::string>& names);

/// Leaves out those that the options do not need, unless that would be all.
std::vector<WantedColumn> onlyNeeded(const Reading& reading, std::vector<WantedColumn> wanted);

/// The column in the type that the options give it, if any. Throws ParameterError for a value that the type
/// cannot hold, though floats are rounded.
Column retyped(Reading& reading, const Column& column, const Notation& notation);

}  // namespace warplens::io
