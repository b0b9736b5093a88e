#include "compute/dedup/sorted_pairs.hpp"

#include "compute/backend/loops.hpp"
#include "compute/dedup/seams.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/row_requests.hpp"
#include "compute/rows/words.hpp"

namespace warplens::pairs {
namespace {

constexpr std::string_view sortingStage = "Sorting pairs";

/// Least significant first.
std::vector<KeyLayout> planWideKeys(const PairView& view, bool anyMissing) {
  std::vector<KeyLayout> keys(1);
  const auto append = [&](int KeyLayout::* part, int bits) {
    if (bits == 0) return;
    if (keys.back().bits + bits > 64) keys.emplace_back();
    keys.back().*part = keys.back().bits;
    keys.back().bits += bits;
  };
  append(&KeyLayout::flipped, view.unordered ? 1 : 0);
  append(&KeyLayout::second, view.second.bits());
  append(&KeyLayout::first, view.first.bits());
  append(&KeyLayout::missing, anyMissing ? 1 : 0);
  return keys;
}

/// It has the ids of the listed rows, and a view of them.
struct GatheredPairs {
  Ids ids;
  PairView view;
};

GatheredPairs pairsAt(const Executor& executor, const Ids& ids, PairView view, const Words& rows) {
  const RowRequests requests(executor, view.rows(), rows);
  const Ids gathered{requests.gather(ids.first), requests.gather(ids.second)};
  view.first.values = gathered.first.view();
  view.second.values = gathered.second.view();
  return {gathered, view};
}

Words packWideKeys(const Executor& executor, const PairView& view, const KeyLayout& layout, bool wide) {
  Words keys = Words::allocate(executor, view.rows(), wide || layout.bits > 32);
  forEach(executor, view.rows(), PackWideKeys{view, layout, keys.view()});
  return keys;
}

void sortByWideKeys(const Executor& executor, const Ids& ids, const PairView& view, SortedPairs& sorted) {
  const std::vector<KeyLayout> plan = planWideKeys(view, sorted.special.missing > 0);
  for (Index pass = 0; pass < std::ssize(plan); ++pass) {
    executor.report(sortingStage, pass, std::ssize(plan));
    Words keys = packWideKeys(executor, pass == 0 ? view : pairsAt(executor, ids, view, sorted.rows).view,
                              plan[pass], sorted.rows.wide);
    sortAcross(executor, keys, sorted.rows, plan[pass].bits);
  }
}

void numberStarts(const Executor& executor, Index present, const Seams& seams, SortedPairs& sorted) {
  if (seams.continuesPair) {
    const std::uint64_t word = executor.download(sorted.startBits.first(1)).front() & ~std::uint64_t{1};
    executor.copy(sorted.startBits.data(), &word, 1);
  }
  sorted.earlierStarts = executor.allocate<Index>(sorted.startBits.size());
  forEach(executor, sorted.startBits.size(),
          CountStarts{sorted.startBits.data(), sorted.earlierStarts.data()});
  sorted.occurrences = executor.allocate<Index>(exclusiveSum(executor, sorted.earlierStarts));
  sorted.starts = {sorted.startBits.data(), sorted.earlierStarts.data(), present,
                   seams.laterRows,         sorted.occurrences.size(),   sorted.occurrences.data()};
}

}  // namespace

SortedPairs sortPairs(const Executor& executor, const Ids& ids, const PairView& view,
                      const std::optional<PairCode>& code, bool withRows) {
  executor.report(sortingStage, 0, 1);
  const Partition input = executor.shards().partitionOf(view.rows());
  SortedPairs sorted;
  if (withRows) sorted.rows = Words::allocate(executor, view.rows(), needsWideWords(input.total()));
  if (code) sorted.keys = Words::allocate(executor, view.rows(), sorted.rows.wide || code->bits > 32);
  sorted.special = reduce(
      executor, view.quads(),
      CodePairs{view, code.value_or(PairCode{}), sorted.keys.view(), sorted.rows.view(), input.own().begin});

  const Range share = executor.shards().evenly(input.total()).own();
  const Index present = Range{0, input.total() - sorted.special.missing}.within(share).size();
  sorted.startBits = executor.allocate<std::uint64_t>(divideUp(present, 64));
  const auto bytes = sorted.startBits.as<std::uint8_t>();
  Seams seams;
  if (code) {
    sortAcross(executor, sorted.keys, sorted.rows, code->bits);
    forEach(executor, bytes.size(), MarkNewKeys{*code, sorted.keys.view(), present, bytes.data()});
    seams = findSeams(executor, {.code = *code, .keys = sorted.keys.view(), .count = present});
  } else {
    sortByWideKeys(executor, ids, view, sorted);
    const GatheredPairs inOrder = pairsAt(executor, ids, view, sorted.rows);
    forEach(executor, bytes.size(), MarkNewWidePairs{inOrder.view, present, bytes.data()});
    seams = findSeams(executor, {.pairs = inOrder.view, .count = present});
  }
  numberStarts(executor, present, seams, sorted);
  return sorted;
}

}  // namespace warplens::pairs
