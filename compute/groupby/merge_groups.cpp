// The ranks' distinct keys are sorted already, so a sample sort merges them with one exchange.
#include <algorithm>

#include "compute/backend/loops.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/codes/codes.hpp"
#include "compute/groupby/home_rules.hpp"
#include "compute/groupby/slots.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::groupby {
namespace {

Buffer<ArrayView> uploadViews(const Executor& executor, const Table& table) {
  std::vector<ArrayView> views;
  views.reserve(table.columns.size());
  for (const Column& column : table.columns) views.push_back(column.values.view());
  return executor.upload(views);
}

/// The sample is so dense that no home gets much more than a quarter above its share.
Table sampleOfKeys(const Executor& executor, const Table& keys) {
  const Index ranks = executor.shards().count();
  const Index step = std::max<Index>(1, totalRows(executor, keys) / (4 * ranks * ranks));
  return replicate(executor, gather(executor, keys, countUp(executor, 0, divideUp(keys.rows(), step), step)));
}

/// Cuts this rank's keys into a range for each home, at splitters that all ranks agree on.
std::vector<Range> keysByHome(const Executor& executor, const Table& keys) {
  const int ranks = executor.shards().count();
  std::vector<Range> ranges(ranks);
  const Table sample = sampleOfKeys(executor, keys);
  if (sample.rows() == 0) return ranges;

  const Grouping sampled = groupRows(executor.alone(), sample, sample.rows());
  const Array ids = toHost(executor, sampled.ids);
  std::vector<Index> sorted(ids.size());
  for (Index i = 0; i < ids.size(); ++i) sorted[i] = ids.view().stored<Index>(i);
  std::ranges::sort(sorted);
  std::vector<Index> ends;
  for (int home = 1; home < ranks; ++home) ends.push_back(sorted[home * ids.size() / ranks]);

  const Buffer<Index> found = executor.upload(ends);
  const Buffer<ArrayView> own = uploadViews(executor, keys);
  const Buffer<ArrayView> splitters = uploadViews(executor, sampled.keys);
  forEach(executor, found.size(), CountKeysBefore{own.data(), splitters.data(), own.size(), found.data()});
  ends = executor.download(found);
  ends.push_back(keys.rows());
  for (int home = 0; home < ranks; ++home) ranges[home] = {home == 0 ? 0 : ends[home - 1], ends[home]};
  return ranges;
}

}  // namespace

Grouping mergeGroups(const Executor& executor, Table keys, const Array& ids, Index count) {
  const Shards& shards = executor.shards();
  if (shards.isAlone()) return {std::move(keys), ids, count, Homes(count)};
  if (keys.columns.empty()) return {{}, ids, count, {executor, shards.evenly(1), executor.filled<Index>(1)}};

  const std::vector<Range> outgoing = keysByHome(executor, keys);
  for (Column& key : keys.columns) key.values = exchangeRanges(executor, key.values, outgoing);
  const Grouping merged = groupRows(executor.alone(), keys, keys.rows());
  const Partition groups = shards.partitionOf(merged.count);
  const Array groupOfArrival =
      decode(executor, merged.ids, Array(countUp(executor, groups.own().begin, merged.count)));
  const Buffer<Index> groupOfSlot =
      exchangeRanges(executor, groupOfArrival.bytes().as<Index>(), incomingRanges(shards, outgoing));
  return {merged.keys, ids, count, {executor, groups, groupOfSlot}};
}

}  // namespace warplens::groupby
