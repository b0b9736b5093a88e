// Repeated rows are searched for once. They would all tie, and are bound to get the same answer.
#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/kmeans/float64_rules.hpp"

namespace warplens::neighbors {

inline constexpr std::int32_t noRow = -1;

struct DistinctRows {
  /// It has the first row of each set of equal ones. Their order goes by their values alone.
  Words firsts;
  /// Each row has the first that equals it, or `noRow` if it is incomplete.
  Buffer<std::int32_t> firstOfRow;
  /// Each row has a hash of its values.
  Buffer<std::uint64_t> hashes;
};

/// The weights have no bearing. `incomplete` has a 1 for all but `complete` rows.
DistinctRows findDistinctRows(const Executor& executor, const clustering::WeightedRows& rows,
                              const Buffer<std::uint8_t>& incomplete, Index complete);

}  // namespace warplens::neighbors
