#pragma once

#include "compute/backend/executor.hpp"

namespace warplens::relating {

/// Gives each shard a range of a column's distinct values, the lowest to the first. A value travels once from
/// each shard that has it, however many rows do, so a common one overloads none.
class ValueRanges {
 public:
  /// Takes this shard's distinct values, ascending.
  ValueRanges(const Executor& executor, const Array& distinct);

  /// Takes a count for each of those. Gives the sum of all shards' counts for each value of this shard's
  /// range, and then a zero.
  [[nodiscard]] Buffer<Index> collect(const Executor& executor, const Buffer<Index>& counts) const;

  /// Takes a number for each value of this shard's range, and gives one for each of its own distinct values.
  [[nodiscard]] Buffer<Index> handBack(const Executor& executor, const Buffer<Index>& numbers) const;

 private:
  std::vector<Range> sent_;
  std::vector<Range> received_;
  /// It has the place in this shard's range of each value that it has received.
  Buffer<std::int32_t> places_;
  Index valuesInRange_ = 0;
};

}  // namespace warplens::relating
