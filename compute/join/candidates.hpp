#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::joining {

/// Gives the global numbers of the distinct keys that this rank's rows may match: all if they are few beside
/// its rows, and else just those that they do match. Both tables are stored alike. It is collective.
Buffer<Index> findCandidates(const Executor& executor, const Table& keys, const Table& distinct);

}  // namespace warplens::joining
