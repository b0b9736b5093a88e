#include "compute/join/all_matches.hpp"

#include "compute/backend/loops.hpp"
#include "compute/groupby/across.hpp"
#include "compute/groupby/slots.hpp"
#include "compute/join/convert.hpp"
#include "compute/join/row_rules.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "compute/rows/words.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::joining {
namespace {

/// These are the first table's rows from which this rank makes its part of the result.
struct Sources {
  Table table;
  /// It has the result's first row for each.
  Buffer<Index> offsets;
  /// It tells where each one's matches start among the other table's rows by key, or is -1.
  Buffer<Index> starts;
  /// It has this rank's rows of the result.
  Range made;
};

/// Does `exclusiveSum` over all ranks, and tells which part of the sum each has.
Partition exclusiveSumAcross(const Executor& executor, const Buffer<Index>& counts) {
  Partition sums = executor.shards().partitionOf(exclusiveSum(executor, counts));
  shiftRows(executor, counts, sums.own().begin);
  return sums;
}

Buffer<Index> startsOfKeys(const Executor& executor, const Grouping& groups) {
  Buffer<Index> starts =
      groups.homes.sum(executor, groupby::countBySlot(executor, {groups.ids, groups.count}));
  exclusiveSumAcross(executor, starts);
  return starts;
}

/// Sends each row to every rank that makes a copy of it. `made` has the copies of the rows that each holds
/// now.
Sources spreadEvenly(const Executor& executor, Sources sources, const Partition& made) {
  const Partition even = executor.shards().evenly(made.total());
  const std::vector<Range> atStarts =
      equalRanges(executor, wordsOf(sources.offsets), {even.starts.begin(), even.starts.end()});
  std::vector<Range> outgoing(executor.shards().count());
  for (int to = 0; to < std::ssize(outgoing); ++to) {
    if (!even.of(to).within(made.own()).empty())
      outgoing[to] = {std::max<Index>(0, atStarts[to].end - 1), atStarts[to + 1].begin};
  }
  return {withEachArray(std::move(sources.table),
                        [&](const Array& array) { return exchangeRanges(executor, array, outgoing); }),
          exchangeRanges(executor, sources.offsets, outgoing),
          exchangeRanges(executor, sources.starts, outgoing), even.own()};
}

Sources sourcesOf(const Executor& executor, Table table, const OtherKeys& keys, const Matches& matches,
                  bool keepsUnmatched) {
  Buffer<int> slots = matches.own.slots;
  const bool travels = !executor.shards().isAlone();
  if (travels && !keepsUnmatched) {
    const Buffer<Index> rows = rowsByMatch(executor, matches, true);
    table = gather(executor, table, rows);
    slots = gather(executor, slots, rows);
  }
  const Buffer<Index> counts = matches.ofCandidates(executor, keys.counts);
  const Buffer<Index> starts = matches.ofCandidates(executor, startsOfKeys(executor, keys.groups));
  Sources sources{std::move(table), executor.allocate<Index>(slots.size()),
                  executor.allocate<Index>(slots.size())};
  forEach(executor, slots.size(),
          WriteCopies{{slots.data(), matches.own.keyAt.data(), counts.data(), keepsUnmatched ? 1 : 0},
                      starts.data(),
                      sources.offsets.data(),
                      sources.starts.data()});
  const Partition made = exclusiveSumAcross(executor, sources.offsets);
  sources.made = made.own();
  return travels ? spreadEvenly(executor, std::move(sources), made) : sources;
}

/// Does `take` with global rows. The table has at least one.
Table takeAcross(const Executor& executor, Table table, Buffer<Index> rows, bool hasGaps) {
  if (!executor.shards().isAlone()) {
    const auto present = executor.allocate<Index>(rows.size());
    const auto positions = executor.allocate<Index>(rows.size());
    forEach(executor, rows.size(), SeparateGaps{rows.data(), present.data(), positions.data()});
    table = gatherAcross(executor, table, present);
    rows = positions;
  }
  return withEachArray(std::move(table),
                       [&](const Array& array) { return take(executor, array, rows, hasGaps); });
}

}  // namespace

Int128 countAllMatches(const Executor& executor, const OtherKeys& keys, const Matches& matches,
                       bool keepsUnmatched) {
  const Buffer<Index> counts = matches.ofCandidates(executor, keys.counts);
  const Copies copies{matches.own.slots.data(), matches.own.keyAt.data(), counts.data(),
                      keepsUnmatched ? 1 : 0};
  return reduce(executor, matches.own.slots.size(), SumCopies{copies}).count;
}

Sides withAllMatches(const Executor& executor, Sides sides, const OtherKeys& keys, const Matches& matches,
                     bool keepsUnmatched) {
  const Buffer<Index> rowsByKey =
      sortedRows(executor, Array(groupby::groupOfEachRow(executor, keys.groups)), false);
  const Sources sources = sourcesOf(executor, std::move(sides.first), keys, matches, keepsUnmatched);
  auto places = executor.allocate<Index>(sources.made.size());
  {
    const auto rows = executor.allocate<Index>(places.size());
    forEach(executor, rows.size(),
            PairRows{sources.offsets.data(), sources.starts.data(), sources.offsets.size(),
                     sources.made.begin, rows.data(), places.data()});
    sides.first = gather(executor, sources.table, rows);
  }

  // These rows are counted from 1, since `take` gives 0 for a gap.
  shiftRows(executor, rowsByKey, 1);
  const Table taken = takeAcross(executor, {{{.values = Array(rowsByKey)}}}, std::move(places), false);
  const Buffer<Index> otherRows = taken.columns.front().values.bytes().as<Index>();
  shiftRows(executor, otherRows, -1);
  sides.added =
      takeAcross(executor, std::move(sides.added), otherRows, keepsUnmatched && matches.unmatched > 0);
  return sides;
}

}  // namespace warplens::joining
