// The rules that bring the groups of several ranks together.
#pragma once

#include "compute/core/atomic.hpp"
#include "compute/core/sort_keys.hpp"

namespace warplens::groupby {

struct DivideGroups {
  const Index* groups;
  Index parts;
  Index* divided;

  WARPLENS_HD void operator()(Index i) const { divided[i] = groups[i / parts] * parts + i % parts; }
};

struct AddArrivals {
  const Index* groupOfArrival;
  Index firstGroup;
  Index width;
  const Index* arrived;
  Index* sums;

  WARPLENS_HD void operator()(Index arrival) const {
    Index* const ofGroup = sums + (groupOfArrival[arrival] - firstGroup) * width;
    for (Index i = 0; i < width; ++i) {
      if (const Index term = arrived[arrival * width + i]; term != 0) addTo(ofGroup[i], term);
    }
  }
};

/// Replaces each row of the splitters with the number of sorted keys that come before it.
struct CountKeysBefore {
  const ArrayView* keys;
  const ArrayView* splitters;
  Index columns;
  Index* rows;

  WARPLENS_HD void operator()(Index i) const {
    Index low = 0;
    for (Index high = keys->size; low < high;) {
      const Index middle = (low + high) / 2;
      const bool counts = isBefore(middle, rows[i]);
      low = counts ? middle + 1 : low;
      high = counts ? high : middle;
    }
    rows[i] = low;
  }

 private:
  [[nodiscard]] WARPLENS_HD bool isBefore(Index row, Index splitter) const {
    for (Index column = 0; column < columns; ++column) {
      const bool isMissing = keys[column].isMissing(row);
      if (isMissing != splitters[column].isMissing(splitter)) return !isMissing;
      if (isMissing) continue;
      const std::uint64_t key = SortKeys{keys[column]}[row];
      const std::uint64_t limit = SortKeys{splitters[column]}[splitter];
      if (key != limit) return key < limit;
    }
    return false;
  }
};

}  // namespace warplens::groupby
