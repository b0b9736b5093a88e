#include "compute/rows/row_requests.hpp"

#include "compute/backend/loops.hpp"
#include "compute/rows/across_rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/words.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {

RowRequests::RowRequests(const Executor& executor, Index held, const Words& rows) : executor_(executor) {
  const Shards& shards = executor.shards();
  if (shards.isAlone()) {
    ownRows_ = rows;
    return;
  }
  const Partition partition = shards.partitionOf(held);
  const Words distinct = mergeEqualRows(rows, partition.total());
  const std::vector<Range> holders = rangesByHolder(executor, distinct, partition);
  askers_ = incomingRanges(shards, holders);
  asked_ = exchangeRanges(executor, distinct, holders);
  forEach(executor, asked_.size(), rows::Shift{asked_.view(), -partition.own().begin});
}

Words RowRequests::mergeEqualRows(const Words& rows, Index total) {
  const Index size = rows.size();
  Words order = countingWords(executor_, size);
  Words sorted = copyWords(executor_, rows, order.wide || needsWideWords(total));
  sortByKey(executor_, sorted, order, std::bit_width(static_cast<std::uint64_t>(total - 1)));

  const rows::SortedRequests requests{sorted.view(), size};
  const auto runs = executor_.allocate<Index>(size);
  forEach(executor_, size, rows::MarkLastRequests{requests, runs.data()});
  Words distinct = Words::allocate(executor_, exclusiveSum(executor_, runs), needsWideWords(total));
  places_ = Words::allocate(executor_, size, needsWideWords(distinct.size()));
  forEach(executor_, size,
          rows::MergeRequests{requests, order.view(), runs.data(), distinct.view(), places_.view()});
  return distinct;
}

Array RowRequests::gather(const Array& array) const {
  if (executor_.shards().isAlone()) return warplens::gather(executor_, array, ownRows_);
  const Array distinct = exchangeRanges(executor_, warplens::gather(executor_, array, asked_), askers_);
  return warplens::gather(executor_, distinct, places_);
}

}  // namespace warplens
