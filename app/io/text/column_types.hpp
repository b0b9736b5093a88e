#pragma once

#include <optional>

#include "app/io/text/cells.hpp"
#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::io {

struct ParsedColumn {
  /// Unnamed, and on the host.
  Column column;
  /// Its text is to follow the column's name.
  std::optional<Note> note;
  /// The first word in a column that is text only because of a few.
  std::string stray;
};

/// Gives the column the first type that fits every one of its cells.
ParsedColumn parseColumn(const Executor& executor, const Cells& cells, const Notation& notation);

/// Likewise, with the words that are neither numbers nor times as missing values.
ParsedColumn parseWithoutStrays(const Executor& executor, const Cells& cells, Notation notation);

Column keepAsText(const Executor& executor, const Cells& cells, const Notation& notation);

}  // namespace warplens::io
