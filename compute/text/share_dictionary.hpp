#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// Takes a text column whose codes are those of this rank's own sorted dictionary, and gives it the one
/// dictionary of all ranks. The codes stay on the host or the device. Other columns come back as they are.
Column shareDictionary(const Executor& executor, Column column);

}  // namespace warplens
