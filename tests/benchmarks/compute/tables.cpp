#include "compute/groupby/groupby.hpp"
#include "compute/join/join.hpp"
#include "compute/summary/summary.hpp"
#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {
namespace {

/// This is SplitMix64, which is several times faster on the host than the product's generator.
std::uint64_t splitMix(Index position, std::uint64_t stream) {
  std::uint64_t bits = (4 * static_cast<std::uint64_t>(position) + stream + seed) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

Index randomBelow(Index count, Index row) {
  return static_cast<Index>(Int128{splitMix(row, 0)} * count >> 64);
}

/// It is from -4 to 4, in units of 2^-61, so that a check can add it exactly.
double measurementAt(Index row) {
  return static_cast<double>(static_cast<Index>(splitMix(row, 1))) * 0x1p-61;
}

/// A file's columns are summarized when it is opened.
template <class Make>
Column summarizedColumn(const Executor& executor, const std::string& name, Index rows, const Make& make) {
  Column column{name, tabulate(executor, rows, make)};
  summarize(executor, column.values);
  return column;
}

/// Checks the means of the rows that `counts`, in every `step`th group.
template <class Counts>
bool areMeansOf(const Executor& executor, const Column& keys, const Column& means, Index rows, Index groups,
                const Counts& counts) {
  const Index step = divideUp(groups, 10'000);
  const std::vector<Index> sums =
      tallyOnHost(rows, 3 * divideUp(groups, step), [&](Index row, cpu::Sums totals) {
        const Index key = randomBelow(groups, row);
        if (key % step != 0 || !counts(row)) return;
        const auto units = static_cast<Index>(measurementAt(row) * 0x1p61);
        totals.add(3 * (key / step), 1);
        totals.add(3 * (key / step) + 1, units >> 32);
        totals.add(3 * (key / step) + 2, units & 0xFFFF'FFFF);
      });
  const HostValues keyOf(executor, keys.values);
  const HostValues meanOf(executor, means.values);
  const Index right = countWhere(keyOf.size(), [&](Index group) {
    const auto key = static_cast<Index>(keyOf[group]);
    const Index* const ofKey = &sums[3 * (key / step)];
    const auto total = static_cast<long double>(Int128{ofKey[1]} * (Index{1} << 32) + ofKey[2]);
    const long double mean = total * 0x1p-61 / ofKey[0];
    return key % step == 0 && std::abs(meanOf[group] - mean) <= 1.12e-16 * std::abs(mean);
  });
  return right == countWhere(divideUp(groups, step), [&](Index key) { return sums[3 * key] > 0; });
}

Table keysBelow(const Executor& executor, Index rows, Index groups) {
  return {{summarizedColumn(executor, "key", rows,
                            [=](Index row) { return static_cast<std::int32_t>(randomBelow(groups, row)); })}};
}

Trial groupMeans(const Executor& executor, Index rows, Index groups) {
  const Table keys = keysBelow(executor, rows, groups);
  const Measure mean{"mean", Statistic::mean, summarizedColumn(executor, "value", rows, measurementAt)};
  return trialOf(
      12 * (rows + groups), [=] { return groupBy(executor, keys, {mean}, rows); },
      [=](const Table& found) {
        return areMeansOf(executor, found.columns[0], found.columns[1], rows, groups,
                          [](Index) { return true; });
      });
}

Trial brushGroups(const Bench& bench) {
  constexpr Index groups = 168;
  const Executor& executor = bench.executor;
  const Index rows = bench.scaled(billion / 10);
  const Grouping grouping = groupRows(executor, keysBelow(executor, rows, groups), rows);
  const Measure mean{"mean", Statistic::mean, summarizedColumn(executor, "value", rows, measurementAt)};
  const auto isBrushed = [](Index row) { return static_cast<std::uint8_t>(splitMix(row, 2) % 2); };
  const Array flags = tabulate(executor, rows, isBrushed);
  return trialOf(
      10 * rows,
      [=] { return aggregate(executor, grouping, {mean, {"rows"}}, {flags.view().typed<std::uint8_t>()}); },
      [=](const Table& found) {
        return areMeansOf(executor, grouping.keys.columns[0], found.columns[0], rows, groups, isBrushed);
      });
}

Trial lookUpValues(const Bench& bench) {
  const Executor& executor = bench.executor;
  const Index rows = bench.scaled(billion);
  const Index otherRows = bench.scaled(1'000'000);
  const auto idAt = [](Index row) { return static_cast<Index>(splitMix(row, 2) >> 2); };
  const Table other{
      {summarizedColumn(executor, "id", otherRows, idAt),
       summarizedColumn(executor, "value", otherRows, [](Index row) { return static_cast<float>(row); })}};
  const Table table{
      {summarizedColumn(executor, "id", rows, [&](Index row) { return idAt(randomBelow(otherRows, row)); })}};
  return trialOf(
      12 * rows, [=] { return join(executor, table, other, {{"id"}, {"id"}, {"value"}}); },
      [=](const JoinResult& found) {
        const HostValues values(executor, found.table.columns[1].values);
        return found.matched == rows && holdsForAll(rows, [&](Index row) {
                 return values[row] == static_cast<float>(randomBelow(otherRows, row));
               });
      });
}

}  // namespace

Workloads tableWorkloads() {
  return {{"group-few",
           [](const Bench& bench) { return groupMeans(bench.executor, bench.scaled(billion), 168); }},
          {"group-many",
           [](const Bench& bench) {
             return groupMeans(bench.executor, bench.scaled(billion / 10), bench.scaled(billion / 100));
           }},
          {"group-brush", brushGroups},
          {"join", lookUpValues}};
}

}  // namespace warplens::bench
