// What dedup of pairs and of rows both do with the rows that they keep.
#pragma once

#include "compute/dedup/dedup.hpp"

namespace warplens::pairs {

/// This rank holds `held` rows of the input.
void restoreInputOrder(const Executor& executor, Index held, DedupResult& result);

/// Gives those of this rank's flagged rows that no rank has kept, and overwrites the flags.
Buffer<Index> rowsNotKept(const Executor& executor, const Buffer<std::uint8_t>& flags,
                          const Buffer<Index>& keptRows);

}  // namespace warplens::pairs
