#include "compute/rows/across.hpp"

#include "compute/backend/loops.hpp"
#include "compute/rows/across_rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/row_requests.hpp"
#include "compute/rows/shuffle.hpp"
#include "compute/rows/words.hpp"

namespace warplens {
Array gatherAcross(const Executor& executor, const Array& array, const Buffer<Index>& rows) {
  return RowRequests(executor, array.size(), wordsOf(rows)).gather(array);
}

Table gatherAcross(const Executor& executor, const Table& table, const Buffer<Index>& rows) {
  if (table.columns.empty()) return table;
  const RowRequests requests(executor, table.rows(), wordsOf(rows));
  return withEachArray(table, [&](const Array& array) { return requests.gather(array); });
}

Buffer<Index> ownRowsAmong(const Executor& executor, const Buffer<Index>& rows, Index held) {
  if (executor.shards().isAlone()) return rows;
  const Partition partition = executor.shards().partitionOf(held);
  Buffer<Index> own = Shuffle::toHolders(executor, partition, rows).send(rows);
  shiftRows(executor, own, -partition.own().begin);
  return own;
}

Buffer<Index> positionsAcross(const Executor& executor, const Buffer<std::uint8_t>& flags) {
  Buffer<Index> positions = positionsOfOnes(executor, flags);
  shiftRows(executor, positions, executor.shards().partitionOf(flags.size()).own().begin);
  return positions;
}

void shiftRows(const Executor& executor, const Buffer<Index>& rows, Index offset) {
  if (offset != 0) forEach(executor, rows.size(), rows::Shift{wordsOf(rows).view(), offset});
}

}  // namespace warplens
