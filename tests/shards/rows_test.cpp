#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "compute/rows/shuffle.hpp"
#include "tests/compute/messy_tables.hpp"
#include "tests/support/in_shards.hpp"

namespace warplens::test {
namespace {

WARPLENS_TEST_TABLES_ON_BOTH_BACKENDS(RowsAcross);

Buffer<Index> shardOfList(const Executor& executor, const Buffer<Index>& whole) {
  return shardOf(executor, Array(whole)).bytes().as<Index>();
}

TEST_P(RowsAcross, AnyRowsAreGatheredAndFetched) {
  for (const Index size : {1, 5, 1'003}) {
    const Table table = messyKeys(size, 1);
    const Indices listed = uniformIntegers<Index>(700, 0, size - 1, 2);
    const Buffer<Index> rows = executor().upload(listed);
    const std::string expected = bytesOf(executor(), gather(executor(), table, rows));
    inShards(executor(), [&](const Executor& rank) {
      const Table own = shardOf(rank, table);
      EXPECT_EQ(bytesOf(rank, gatherAcross(rank, own, shardOfList(rank, rows))), expected);
      EXPECT_EQ(bytesOf(rank.alone(), fetchRows(rank, own, listed)), expected);
      for (const Index first : {0, 3, 900, 2'000}) {
        EXPECT_EQ(bytesOf(rank.alone(), fetchRows(rank, own, first, 500)),
                  bytesOf(rank.alone(), fetchRows(rank.alone(), table, first, 500)));
      }
    });
  }
}

TEST_P(RowsAcross, ARowThatAllWantTravelsOnce) {
  const Array values = array(uniformIntegers<Index>(100, 0, 9, 1));
  const Index before = Shards::bytesSent();
  inShards(executor(), 3, [&](const Executor& rank) {
    std::ignore = gatherAcross(rank, shardOf(rank, values), rank.filled<Index>(100'000));
  });
  EXPECT_LT(Shards::bytesSent() - before, 50'000);
}

TEST_P(RowsAcross, ShuffledRowsComeBackToTheirPlaces) {
  const Array values = messyKeys(1'003, 1).find("wide")->values;
  inShards(executor(), [&](const Executor& rank) {
    const Array own = shardOf(rank, values);
    const Shuffle shuffle(
        rank, rank.upload(uniformIntegers<std::uint32_t>(own.size(), 1, rank.shards().count() - 1, 2)));
    EXPECT_EQ(bytesOf(rank.alone(), shuffle.sendBack(shuffle.send(own))), bytesOf(rank.alone(), own));
  });
}

TEST_P(RowsAcross, TheSortIsStableAndEvenWhateverTheKeys) {
  for (const Index size : {0, 1, 5, 1'003}) {
    Table table = messyKeys(size, 1);
    table.append(column(uniformIntegers<Index>(size, -(Index{1} << 50), Index{1} << 50, 2)));
    for (bool descending = false; const Column& key : table.columns) {
      descending = !descending;
      const std::string expected = bytesOf(executor(), Array(sortedRows(executor(), key.values, descending)));
      inShards(executor(), [&](const Executor& rank) {
        const Buffer<Index> order = sortedRows(rank, shardOf(rank, key.values), descending);
        EXPECT_EQ(order.size(), rank.shards().evenly(size).own().size());
        EXPECT_EQ(bytesOf(rank, Array(order)), expected) << key.name;
      });
    }
  }
}

TEST_P(RowsAcross, ListsOfRowsAreThoseOfOneShard) {
  const Array values = array(uniformIntegers<std::int32_t>(1'003, 0, 40, 1));
  const Array flags = array(uniformIntegers<std::uint8_t>(1'003, 0, 1, 2));
  const auto listsOn = [&](const Executor& rank) {
    const Array own = shardOf(rank, values);
    const Selection selection{shardOf(rank, flags).bytes().as<std::uint8_t>()};
    const Buffer<Index> order = sortedRows(rank, own, false);
    return bytesOf(rank, Array(keepSelected(rank, order, selection))) +
           bytesOf(rank, Array(placesOfSelected(rank, order, selection))) +
           bytesOf(rank.alone(), Array(greatestRows(rank, own, 60)));
  };
  const std::string expected = listsOn(executor());
  inShards(executor(), [&](const Executor& rank) { EXPECT_EQ(listsOn(rank), expected); });
}

}  // namespace
}  // namespace warplens::test
