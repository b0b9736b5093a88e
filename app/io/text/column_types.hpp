#pragma once

#include <optional>
#include <span>

#include "app/io/text/cells.hpp"
#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::io {

/// The decimal mark that the columns call for. Throws ParameterError if they read differently with either
/// and nothing tells which is meant.
char chooseDecimalMark(std::span<const Cells> columns, char delimiter);

struct ParsedColumn {
  /// Unnamed, and on the host.
  Column column;
  /// If the column is text though nearly all of it is numbers: the first row that is not.
  std::optional<Index> strayRow;
};

/// Gives the column the first type that fits every one of its cells.
ParsedColumn parseColumn(const Executor& executor, const Cells& cells, const Notation& notation);

}  // namespace warplens::io
