#pragma once

#include "compute/dedup/ids.hpp"
#include "compute/dedup/rules.hpp"

namespace warplens::pairs {

/// Rows in the order of their pairs. The sort is stable, so the row to keep comes first among its equals.
/// Each rank has an even share of them, with global numbers.
struct SortedPairs {
  /// Only if there is a PairCode.
  Words keys;
  /// Only if asked for.
  Words rows;
  SpecialRows special;
  /// Has room for the occurrences, and is valid while this object lives.
  Starts starts;
  Buffer<Index> occurrences;
  Buffer<std::uint64_t> startBits;
  Buffer<Index> earlierStarts;
};

/// The view is of the ids. Without a code, the rows are needed.
SortedPairs sortPairs(const Executor& executor, const Ids& ids, const PairView& view,
                      const std::optional<PairCode>& code, bool withRows);

}  // namespace warplens::pairs
