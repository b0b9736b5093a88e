#pragma once

#include <functional>
#include <string_view>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// An unnamed text column on the host. An empty text is missing. The dictionary has only this rank's texts.
/// `textAt` is called from many threads, and what it gives must last until this returns.
Column encodeText(const Executor& executor, Index rows, const std::function<std::string_view(Index)>& textAt);

/// A column on the executor's device as the text of its cells.
Column asText(const Executor& executor, const Column& column);

}  // namespace warplens
