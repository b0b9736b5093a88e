// For work whose result depends on where its runs of rows begin, and must not depend on the shards.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// It gets some consecutive rows, and the number of the first among those of all ranks.
using StretchWork = std::function<void(const Table& stretch, Index first)>;

/// Gives every row to `work` on just one rank, in stretches that begin and end at multiples of `runRows`, or
/// at the end of the table. Only the runs that cross a seam travel. It is collective, and `work` must not be.
void forAlignedStretches(const Executor& executor, const Table& table, Index runRows,
                         const StretchWork& work);

}  // namespace warplens
