#pragma once

#include <variant>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// It is a column on the executor's device, or the same text for every row.
using TextPart = std::variant<Column, std::string>;

/// Gives an unnamed text column of the parts end to end, which is missing where one of them is. Only the
/// combinations that occur are spelled out.
Column concatenate(const Executor& executor, const std::vector<TextPart>& parts, Index rows);

}  // namespace warplens
