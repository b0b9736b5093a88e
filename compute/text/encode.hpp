#pragma once

#include <functional>
#include <string_view>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// An unnamed text column on the host. An empty text is missing.
/// `textAt` is called from many threads, and what it gives must last until this returns.
Column encodeText(const Executor& executor, Index rows, const std::function<std::string_view(Index)>& textAt);

inline constexpr std::int32_t noCode = -1;

/// Writes the codes of the rows from `begin` to `end`, or `noCode`, and gives the texts that they stand for.
using CodeRows = std::function<std::vector<std::string_view>(Index begin, Index end, std::int32_t* codes)>;

/// Likewise, for text that has codes of some kind already. The codes of each call are its own.
Column recodeText(const Executor& executor, Index rows, const CodeRows& codeRows);

/// A column on the executor's device as the text of its cells.
Column asText(const Executor& executor, const Column& column);

}  // namespace warplens
