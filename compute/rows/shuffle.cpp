#include "compute/rows/shuffle.hpp"

#include <numeric>

#include "compute/backend/loops.hpp"
#include "compute/rows/across_rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/words.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {

Shuffle::Shuffle(const Executor& executor, const Buffer<std::uint32_t>& destinations) : executor_(executor) {
  const Shards& shards = executor.shards();
  if (shards.isAlone()) return;
  order_ = countingWords(executor, destinations.size());
  Words keys{destinations.as<std::byte>()};
  if (order_.wide) keys = copyWords(executor, keys, true);
  std::vector<std::uint64_t> ranks(shards.count());
  std::iota(ranks.begin(), ranks.end(), 0);
  sortByKey(executor, keys, order_, std::bit_width(ranks.back()));
  outgoing_ = equalRanges(executor, keys, ranks);
  incoming_ = incomingRanges(shards, outgoing_);
}

Shuffle Shuffle::toHolders(const Executor& executor, const Partition& partition, const Buffer<Index>& rows) {
  const auto starts = executor.upload(partition.starts);
  const auto holders = executor.allocate<std::uint32_t>(rows.size());
  forEach(executor, rows.size(),
          rows::FindHolders{starts.data(), starts.size() - 1, rows.data(), holders.data()});
  return {executor, holders};
}

Array Shuffle::send(const Array& array) const {
  if (executor_.shards().isAlone()) return array;
  return exchangeRanges(executor_, gather(executor_, array, order_), outgoing_);
}

Table Shuffle::send(const Table& table) const {
  return withEachArray(table, [&](const Array& array) { return send(array); });
}

Array Shuffle::sendBack(const Array& array) const {
  if (executor_.shards().isAlone()) return array;
  const Words places = Words::allocate(executor_, order_.size(), order_.wide);
  forEach(executor_, places.size(), rows::Invert{order_.view(), places.view()});
  return gather(executor_, exchangeRanges(executor_, array, incoming_), places);
}

}  // namespace warplens
