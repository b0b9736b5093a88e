#pragma once

#include "compute/backend/executor.hpp"

namespace warplens::display {

/// Adds all shards' counts, place by place. None may be negative. Only those above zero travel, since most
/// cells of a plot's layers are empty.
Buffer<Index> sumSparseCounts(const Executor& executor, const Buffer<Index>& counts);

}  // namespace warplens::display
