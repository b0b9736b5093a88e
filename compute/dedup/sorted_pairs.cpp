#include "compute/dedup/sorted_pairs.hpp"

#include "compute/backend/loops.hpp"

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

void sortByWideKeys(const Executor& executor, const PairView& view, SortedPairs& sorted) {
  const std::vector<KeyLayout> plan = planWideKeys(view, sorted.special.missing > 0);
  for (Index pass = 0; const KeyLayout& layout : plan) {
    executor.report(sortingStage, pass++, std::ssize(plan));
    Words keys = Words::allocate(executor, view.rows(), sorted.rows.wide || layout.bits > 32);
    forEach(executor, view.rows(), PackWideKeys{view, layout, sorted.rows.view(), keys.view()});
    sortByKey(executor, keys, sorted.rows, layout.bits);
  }
}

}  // namespace

SortedPairs sortPairs(const Executor& executor, const PairView& view, const std::optional<PairCode>& code,
                      bool withRows) {
  executor.report(sortingStage, 0, 1);
  SortedPairs sorted;
  if (withRows) sorted.rows = Words::allocate(executor, view.rows(), view.rows() > Index{1} << 32);
  if (code) sorted.keys = Words::allocate(executor, view.rows(), sorted.rows.wide || code->bits > 32);
  sorted.special = reduce(executor, view.quads(),
                          CodePairs{view, code.value_or(PairCode{}), sorted.keys.view(), sorted.rows.view()});

  const Index present = view.rows() - sorted.special.missing;
  sorted.startBits = executor.allocate<std::uint64_t>(divideUp(present, 64));
  const auto bytes = sorted.startBits.as<std::uint8_t>();
  if (code) {
    sortByKey(executor, sorted.keys, sorted.rows, code->bits);
    forEach(executor, bytes.size(), MarkNewKeys{*code, sorted.keys.view(), present, bytes.data()});
  } else {
    sortByWideKeys(executor, view, sorted);
    forEach(executor, bytes.size(), MarkNewWidePairs{view, sorted.rows.view(), present, bytes.data()});
  }

  sorted.earlierStarts = executor.allocate<Index>(sorted.startBits.size());
  forEach(executor, sorted.startBits.size(),
          CountStarts{sorted.startBits.data(), sorted.earlierStarts.data()});
  sorted.occurrences = executor.allocate<Index>(exclusiveSum(executor, sorted.earlierStarts));
  sorted.starts = {sorted.startBits.data(), sorted.earlierStarts.data(), present, sorted.occurrences.size(),
                   sorted.occurrences.data()};
  return sorted;
}

}  // namespace warplens::pairs
