// Dedup on any number of columns, of any kind.
#pragma once

#include <vector>

#include "compute/dedup/dedup.hpp"

namespace warplens {

/// Keeps the first row of each key, in the order of the keys unless `keepOrder`. A row that lacks any key is
/// dropped and counted as missing, unless `keepMissing` makes that a value. There is at least one key.
DedupResult dedupRows(const Executor& executor, const std::vector<Column>& keys, bool keepOrder,
                      bool keepMissing);

/// Gives the rows that were neither kept nor dropped as missing, in the input's order.
Buffer<Index> removedRows(const Executor& executor, const std::vector<Column>& keys, bool keepMissing,
                          const Buffer<Index>& keptRows);

/// Gives, for each kept row, each summed column added up over all rows with its key. If `unordered`, the keys
/// are two columns of ids, and (a, b) is (b, a). Throws ParameterError for "sum" if a column has no sum.
Table sumOverDuplicates(const Executor& executor, const std::vector<Column>& keys, bool unordered,
                        const Buffer<Index>& keptRows, const std::vector<Column>& summed);

}  // namespace warplens
