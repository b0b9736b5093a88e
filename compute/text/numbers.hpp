#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// Reads each text as a number, into an array on the host. Spaces, a currency or percent sign and thousands
/// commas are passed over, and what is still no number is missing. They are integers if all are written so.
Array parseNumbers(const Executor& executor, const Dictionary& texts);

}  // namespace warplens
