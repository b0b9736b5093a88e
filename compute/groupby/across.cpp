#include "compute/groupby/across.hpp"

#include "compute/groupby/ranks.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::groupby {

Buffer<Index> groupOfEachRow(const Executor& executor, const Grouping& grouping) {
  const Range own = grouping.homes.own();
  return spreadToRows(executor, grouping, Array(countUp(executor, own.begin, own.size())))
      .bytes()
      .as<Index>();
}

Buffer<Index> firstRowsOfGroups(const Executor& executor, const Homes& homes,
                                const Buffer<Index>& firstOfSlot, Index held) {
  if (homes.isAlone()) return firstOfSlot;
  const auto rows = executor.allocate<Index>(firstOfSlot.size());
  executor.copy(rows.data(), firstOfSlot.data(), rows.size());
  shiftRows(executor, rows, executor.shards().partitionOf(held).own().begin);
  // Entries arrive in the order of their senders, which is that of the rows.
  const Array arrived = homes.send(executor, Array(rows));
  return gather(executor, arrived, firstRowBySlot(executor.alone(), arrivalsAt(homes))).bytes().as<Index>();
}

}  // namespace warplens::groupby
