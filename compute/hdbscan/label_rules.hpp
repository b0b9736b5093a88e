#pragma once

#include "compute/core/least.hpp"
#include "compute/hdbscan/hierarchy.hpp"

namespace warplens::hdbscan {

inline constexpr Rank noRank = std::numeric_limits<Rank>::max();

struct RankRow {
  const Point* pointOfRow;
  const Rank* ofPoint;
  Rank* ofRow;

  WARPLENS_HD void operator()(Index row) const {
    ofRow[row] = pointOfRow[row] == neighbors::noPoint ? noRank : ofPoint[pointOfRow[row]];
  }
};

struct LabelRow {
  const Rank* ranks;
  /// Each cluster has its first rank and the one after its last, and `between` has the label of each stretch.
  const Rank* limits;
  Index limitCount;
  const clustering::Label* between;
  clustering::Label* labels;

  WARPLENS_HD void operator()(Index row) const {
    labels[row] = between[countAtMost(limits, limitCount, ranks[row])];
  }
};

template <class T>
struct FindRow {
  using Value = Least;

  const T* values;
  T wanted;

  WARPLENS_HD void operator()(Index row, Value& found) const {
    if (values[row] == wanted) found.merge({0, row});
  }
};

}  // namespace warplens::hdbscan
