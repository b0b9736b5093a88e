#include "compute/dedup/dedup.hpp"

#include "compute/generate/generate.hpp"
#include "compute/rows/gather.hpp"
#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {
namespace {

constexpr Index pairRows = billion / 4;

std::uint32_t scramble(std::uint64_t bits) {
  for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
  return static_cast<std::uint32_t>(bits >> 32);
}

/// The kept pairs ascend, and with their counts they give the checksum that the input's do.
bool areDistinctPairsOf(const Executor& executor, const Table& input, const Table& kept,
                        const Buffer<Index>& occurrences) {
  const auto pairAt = [](const std::vector<HostValues>& ids, Index row) -> std::pair<Index, Index> {
    return std::minmax({static_cast<Index>(ids[0][row]), static_cast<Index>(ids[1][row])});
  };
  const auto checksum = [&](const std::vector<HostValues>& ids, const auto& timesOf) {
    return tallyOnHost(ids[0].size(), 1, [&](Index row, cpu::Sums sums) {
      const auto [lesser, greater] = pairAt(ids, row);
      sums.add(0, timesOf(row) * scramble(scramble(lesser + 1) + (greater << 24)));
    });
  };
  const std::vector<HostValues> found = hostColumns(executor, kept.columns);
  const HostValues counts(executor, Array(occurrences));
  return holdsForAll(kept.rows() - 1,
                     [&](Index row) { return pairAt(found, row) < pairAt(found, row + 1); }) &&
         checksum(found, [&](Index row) { return static_cast<Index>(counts[row]); }) ==
             checksum(hostColumns(executor, input.columns), [](Index) { return Index{1}; });
}

/// The floor reads every pair, and writes the share that is kept.
Index bytesToDedup(const Table& table, double keptShare) {
  return std::llround(8 * static_cast<double>(table.rows()) * (1 + keptShare));
}

Trial dedupIds(const Bench& bench, const Table& table, double keptShare) {
  return trialOf(
      bytesToDedup(table, keptShare),
      [=] {
        return dedupTable(bench.executor, table, table.columns[0], table.columns[1], {.unordered = true});
      },
      [=](const DedupedTable& found) {
        return areDistinctPairsOf(bench.executor, table, found.kept, found.occurrences);
      });
}

Table pairsBelow(const Bench& bench, std::int32_t ids) {
  return generatePairs(bench.executor, bench.scaled(pairRows), ids, seed);
}

constexpr std::int32_t denseIds = 20'000;
constexpr double denseKeptShare = 0.57;

Trial dedupRows(const Bench& bench) {
  const Table table = pairsBelow(bench, denseIds);
  return trialOf(
      bytesToDedup(table, denseKeptShare),
      [=] { return dedup(bench.executor, table.columns[0], table.columns[1], {.unordered = true}); },
      [=](const DedupResult& found) {
        return areDistinctPairsOf(bench.executor, table, gather(bench.executor, table, found.keptRows),
                                  found.occurrences);
      });
}

Trial dedupSparse(const Bench& bench) {
  const auto anyIds = [&](Index side) {
    return tabulate(bench.executor, bench.scaled(pairRows),
                    [side](Index row) { return static_cast<std::int32_t>(scramble(2 * row + side)); });
  };
  return dedupIds(bench, {{{"id1", anyIds(1)}, {"id2", anyIds(2)}}}, 1);
}

}  // namespace

Workloads dedupWorkloads() {
  return {{"dedup",
           [](const Bench& bench) { return dedupIds(bench, pairsBelow(bench, denseIds), denseKeptShare); }},
          {"dedup-rows", dedupRows},
          {"dedup-sparse", dedupSparse},
          {"dedup-equal", [](const Bench& bench) { return dedupIds(bench, pairsBelow(bench, 1), 0); }}};
}

}  // namespace warplens::bench
