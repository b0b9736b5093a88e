#include "compute/rows/across.hpp"

#include "compute/backend/loops.hpp"
#include "compute/rows/across_rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/row_requests.hpp"
#include "compute/rows/shuffle.hpp"
#include "compute/rows/words.hpp"

namespace warplens {
namespace {

Buffer<Index> localRows(const Executor& executor, const Shuffle& toHolders, const Partition& partition,
                        const Buffer<Index>& rows) {
  Buffer<Index> own = toHolders.send(rows);
  shiftRows(executor, own, -partition.own().begin);
  return own;
}

}  // namespace

Array gatherAcross(const Executor& executor, const Array& array, const Buffer<Index>& rows) {
  return RowRequests(executor, array.size(), wordsOf(rows)).gather(array);
}

Table gatherAcross(const Executor& executor, const Table& table, const Buffer<Index>& rows) {
  if (table.columns.empty()) return table;
  const RowRequests requests(executor, table.rows(), wordsOf(rows));
  return withEachArray(table, [&](const Array& array) { return requests.gather(array); });
}

Table scatterAcross(const Executor& executor, const Table& table, const Buffer<Index>& rows, Index ownSize) {
  if (executor.shards().isAlone()) return scatter(executor, table, rows, ownSize);
  const Partition partition = executor.shards().partitionOf(ownSize);
  const Shuffle shuffle = Shuffle::toHolders(executor, partition, rows);
  const Buffer<Index> ownRows = localRows(executor, shuffle, partition, rows);
  return withEachArray(table, [&](const Array& array) {
    return scatter(executor, {{{.values = shuffle.send(array)}}}, ownRows, ownSize).columns.front().values;
  });
}

Buffer<Index> ownRowsAmong(const Executor& executor, const Buffer<Index>& rows, Index held) {
  if (executor.shards().isAlone()) return rows;
  const Partition partition = executor.shards().partitionOf(held);
  return localRows(executor, Shuffle::toHolders(executor, partition, rows), partition, rows);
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
