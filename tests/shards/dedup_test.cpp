#include "compute/dedup/dedup.hpp"

#include "compute/dedup/dedup_rows.hpp"
#include "tests/compute/messy_tables.hpp"
#include "tests/support/in_shards.hpp"

namespace warplens::test {
namespace {

std::string bytesOfCounts(const Executor& executor, const DedupCounts& counts) {
  return std::format("{} {} {} ", counts.removed, counts.missing, counts.selfPairs) +
         bytesOf(executor, Array(counts.occurrences));
}

class DedupAcross : public TablesTest {
 protected:
  using Describe = std::function<std::string(const Executor&, const Table&)>;

  void expectAsOnOneShard(const Table& table, const Describe& describe) const {
    const std::string expected = describe(executor(), table);
    inShards(executor(), [&](const Executor& rank) {
      EXPECT_TRUE(describe(rank, shardOf(rank, table)) == expected)
          << table.rows() << " rows of " << joinWith(", ", namesOf(table));
    });
  }

  void expectPairsAsOnOneShard(const Table& table, const DedupParameters& parameters) const {
    expectAsOnOneShard(table, [&](const Executor& rank, const Table& own) {
      const std::vector<Column>& ids = own.columns;
      const DedupedTable deduped = dedupTable(rank, own, ids[0], ids[1], parameters);
      const DedupResult found = dedup(rank, ids[0], ids[1], parameters);
      std::string text = bytesOf(rank, deduped.kept);
      text += bytesOfCounts(rank, deduped);
      text += bytesOf(rank, Array(found.keptRows));
      return text + bytesOf(rank, Array(removedRows(rank, ids[0], ids[1], found.keptRows)));
    });
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(DedupAcross);

TEST_P(DedupAcross, PairsThatCrossSeamsAreKeptOnce) {
  for (const Index rows : {0, 1, 5, 1'003}) {
    const Table first = messyKeys(rows, 1);
    const Table second = messyKeys(rows, 50);
    for (const auto& [one, other] : {std::pair{"text", "text"},
                                     {"narrow", "text"},
                                     {"narrow", "whole"},
                                     {"wide", "wide"},
                                     {"constant", "constant"}}) {
      Table table{{*first.find(one)}};
      table.append(*second.find(other));
      expectPairsAsOnOneShard(table, {});
      expectPairsAsOnOneShard(table, {.unordered = true});
      expectPairsAsOnOneShard(table, {.unordered = true, .keepOrder = true, .dropSelfPairs = true});
    }
  }
}

TEST_P(DedupAcross, PairsThatSeldomRepeatAreSharedOut) {
  for (const std::int32_t highest : {100, 65'535, std::numeric_limits<std::int32_t>::max()}) {
    expectPairsAsOnOneShard({{column(uniformIntegers(10'007, 0, highest, 1), "a"),
                              column(uniformIntegers(10'007, 0, highest, 2), "b")}},
                            {.unordered = true});
  }
}

TEST_P(DedupAcross, RowsOfAnyKeysAreKeptAndSummed) {
  for (const Index rows : {0, 3, 700}) {
    const Column amounts = column(drawnFrom(Doubles{0.1, -1e30, 1e30, 3, notANumber}, rows, 1), "amount");
    for (int turn = 0; Table table : keyChoices(messyKeys(rows, 1))) {
      const bool keepOrder = ++turn % 3 == 0;
      const bool keepMissing = turn % 4 < 2;
      table.append(amounts);
      expectAsOnOneShard(table, [&](const Executor& rank, const Table& own) {
        const std::vector<Column> keys(own.columns.begin(), own.columns.end() - 1);
        const DedupResult found = dedupRows(rank, keys, keepOrder, keepMissing);
        std::string text = bytesOfCounts(rank, found);
        text += bytesOf(rank, Array(found.keptRows));
        text += bytesOf(rank, Array(removedRows(rank, keys, keepMissing, found.keptRows)));
        return text +
               bytesOf(rank, sumOverDuplicates(rank, keys, false, found.keptRows, {own.columns.back()}));
      });
    }
  }
}

}  // namespace
}  // namespace warplens::test
