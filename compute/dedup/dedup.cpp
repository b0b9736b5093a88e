#include "compute/dedup/dedup.hpp"

#include "compute/backend/loops.hpp"
#include "compute/dedup/ids.hpp"
#include "compute/rows/gather.hpp"

namespace warplens {
namespace {

using pairs::KeyLayout;

/// The keys to sort by, least significant first. One is enough unless the ids span more than 31 bits.
std::vector<KeyLayout> planKeys(const pairs::PairView& view, bool anyMissing) {
  std::vector<KeyLayout> keys(1);
  const auto append = [&](int KeyLayout::* part, int bits) {
    if (bits == 0) return;
    if (keys.back().bits + bits > 64) keys.emplace_back();
    keys.back().*part = keys.back().bits;
    keys.back().bits += bits;
  };
  append(&KeyLayout::flipped, view.unordered ? 1 : 0);
  append(&KeyLayout::second, view.second.bits);
  append(&KeyLayout::first, view.first.bits);
  append(&KeyLayout::missing, anyMissing ? 1 : 0);
  return keys;
}

struct SortedRows {
  Words rows;
  /// For each of the rows that have both ids, which come first: whether it starts a new pair.
  Buffer<std::uint8_t> startsPair;
};

SortedRows sortRows(const Executor& executor, const pairs::PairView& view, Index missing) {
  const Index count = view.first.values.size;
  const std::vector<KeyLayout> plan = planKeys(view, missing > 0);
  Words rows = Words::allocate(executor, count, count > Index{1} << 32);
  Words keys;
  for (Index pass = 0; const KeyLayout& layout : plan) {
    executor.report("Sorting pairs", pass, std::ssize(plan));
    keys = Words::allocate(executor, count, rows.wide || layout.bits > 32);
    forEach(executor, count, pairs::PackKeys{view, layout, pass++ == 0, rows.view(), keys.view()});
    sortByKey(executor, keys, rows, layout.bits);
  }

  const auto startsPair = executor.allocate<std::uint8_t>(count - missing);
  forEach(executor, startsPair.size(),
          pairs::MarkFirstOfPair{view, rows.view(), keys.view(), plan.size() == 1, startsPair.data()});
  return {rows, startsPair};
}

void dropSelfPairs(const Executor& executor, const pairs::Ids& comparable, DedupResult& result) {
  const auto stays = executor.allocate<std::uint8_t>(result.keptRows.size());
  forEach(executor, stays.size(),
          pairs::MarkUnequal{comparable.first.view(), comparable.second.view(), result.keptRows.data(),
                             stays.data()});
  const Buffer<Index> places = positionsOfOnes(executor, stays);
  result.removed += stays.size() - places.size();
  result.keptRows = gather(executor, result.keptRows, places);
  result.occurrences = gather(executor, result.occurrences, places);
}

void restoreInputOrder(const Executor& executor, Index rows, DedupResult& result) {
  Words keys{result.keptRows.as<std::byte>(), true};
  Words values{result.occurrences.as<std::byte>(), true};
  sortByKey(executor, keys, values, std::bit_width(static_cast<std::uint64_t>(rows)));
  result.keptRows = keys.bytes.as<Index>();
  result.occurrences = values.bytes.as<Index>();
}

}  // namespace

DedupResult dedup(const Executor& executor, const Column& first, const Column& second,
                  const DedupParameters& parameters) {
  pairs::requireIds(executor, first);
  pairs::requireIds(executor, second);
  const Index rows = first.values.size();

  const pairs::Ids comparable = pairs::comparableIds(executor, first, second);
  const auto special =
      reduce(executor, rows, pairs::CountSpecialRows{{comparable.first.view()}, {comparable.second.view()}});

  // In an ordered pair each column keeps its own order: numbers stay numbers beside a column of text.
  const pairs::Ids ids = parameters.unordered ? comparable : pairs::Ids{first.values, second.values};
  const SortedRows sorted =
      sortRows(executor, pairs::viewPairs(executor, ids, parameters.unordered), special.missing);
  const Buffer<Index> starts = positionsOfOnes(executor, sorted.startsPair);

  const Index kept = starts.size();
  const Index present = rows - special.missing;
  DedupResult result{.keptRows = executor.allocate<Index>(kept),
                     .occurrences = executor.allocate<Index>(kept),
                     .removed = present - kept,
                     .missing = special.missing,
                     .selfPairs = special.selfPairs};
  forEach(executor, kept,
          pairs::CollectKept{starts.data(), kept, present, sorted.rows.view(), result.keptRows.data(),
                             result.occurrences.data()});
  if (parameters.dropSelfPairs && special.selfPairs > 0) dropSelfPairs(executor, comparable, result);
  if (parameters.keepOrder) restoreInputOrder(executor, rows, result);
  return result;
}

Buffer<Index> removedRows(const Executor& executor, const Column& first, const Column& second,
                          const Buffer<Index>& keptRows) {
  const auto removed = executor.allocate<std::uint8_t>(first.values.size());
  forEach(executor, removed.size(),
          pairs::MarkPresent{first.values.view(), second.values.view(), removed.data()});
  forEach(executor, keptRows.size(), pairs::ClearKept{keptRows.data(), removed.data()});
  return positionsOfOnes(executor, removed);
}

}  // namespace warplens
