#include "widgets/table/chosen_rows.hpp"

#include <algorithm>

namespace warplens::widgets {
namespace {

using RowRanges = std::vector<ChosenRows::Range>;

RowRanges withoutRange(const RowRanges& ranges, ChosenRows::Range removed) {
  RowRanges rest;
  for (const auto& [first, end] : ranges) {
    if (first < removed.first) rest.push_back({first, std::min(end, removed.first)});
    if (end > removed.end) rest.push_back({std::max(first, removed.end), end});
  }
  return rest;
}

RowRanges withRange(const RowRanges& ranges, ChosenRows::Range added) {
  RowRanges all = withoutRange(ranges, added);
  all.insert(std::ranges::upper_bound(all, added.first, {}, &ChosenRows::Range::first), added);
  return all;
}

}  // namespace

void ChosenRows::pick(Index row, Qt::KeyboardModifiers modifiers) {
  latest_ = row;
  if (modifiers.testFlag(Qt::ShiftModifier) && anchor_ >= 0) {
    ranges_ = withRange(kept_, {std::min(anchor_, row), std::max(anchor_, row) + 1});
    return;
  }
  const bool adds = modifiers.testFlag(Qt::ControlModifier);
  const bool wasChosen = contains(row);
  anchor_ = row;
  kept_ = adds ? withoutRange(ranges_, {row, row + 1}) : RowRanges();
  ranges_ = adds && wasChosen ? kept_ : withRange(kept_, {row, row + 1});
}

void ChosenRows::pickAll(Index rows) {
  kept_.clear();
  ranges_.assign(rows > 0 ? 1 : 0, {0, rows});
}

bool ChosenRows::contains(Index row) const {
  return std::ranges::any_of(ranges_,
                             [row](const Range& range) { return range.first <= row && row < range.end; });
}

Index ChosenRows::count() const {
  Index rows = 0;
  for (const auto& [first, end] : ranges_) rows += end - first;
  return rows;
}

}  // namespace warplens::widgets
