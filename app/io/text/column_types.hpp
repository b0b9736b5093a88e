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

/// A quoted "NA" is text here, and a formula loses the apostrophe that guards it.
Column keepAsText(const Executor& executor, const Cells& cells, const Notation& notation);

/// Gives a note if a bare NA was read as missing among codes such as DE and FR, where it may be one of them.
std::optional<Note> pointOutNaAmongCodes(const Column& parsed, const Cells& cells, const Notation& notation);

/// Whether some cell is quoted, and every other is too or is missing.
bool isAllQuoted(const Executor& executor, const Cells& cells, const Notation& notation);

/// For such a column in a file that quotes only text. It keeps its spaces, and is text unless it has dates,
/// which many programs quote.
ParsedColumn parseQuotedColumn(const Executor& executor, const Cells& cells, const Notation& notation);

}  // namespace warplens::io
