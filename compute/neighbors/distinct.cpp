#include "compute/neighbors/distinct.hpp"

#include "compute/backend/loops.hpp"
#include "compute/neighbors/distinct_rules.hpp"

namespace warplens::neighbors {

DistinctRows findDistinctRows(const Executor& executor, const clustering::WeightedRows& rows,
                              const Buffer<std::uint8_t>& incomplete, Index complete) {
  const Index count = incomplete.size();
  const auto hashes = executor.allocate<std::uint64_t>(count);
  Words keys = Words::allocate(executor, count, true);
  Words order = Words::allocate(executor, count, false);
  forEach(executor, count, HashRow{rows, incomplete.data(), hashes.data(), keys.view(), order.view()},
          rows.count + 1);
  sortByKey(executor, keys, order, 64);

  const auto isFirst = executor.allocate<std::uint8_t>(complete);
  forEach(executor, complete, MarkFirsts{rows, keys.view(), order.view(), isFirst.data()});
  const Buffer<Index> places = positionsOfOnes(executor, isFirst);
  DistinctRows distinct{Words::allocate(executor, places.size(), false),
                        executor.filled<std::int32_t>(count, static_cast<std::uint8_t>(noRow)), hashes};
  forEach(executor, complete,
          LinkToFirst{order.view(), places.data(), places.size(), distinct.firsts.view(),
                      distinct.firstOfRow.data()});
  return distinct;
}

}  // namespace warplens::neighbors
