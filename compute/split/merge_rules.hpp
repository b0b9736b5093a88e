// From basins to the objects of one depth.
#pragma once

#include "compute/split/saddle_rules.hpp"

namespace warplens::splitting {

struct OpenOutlets {
  const Outlet* outlets;
  double depth;
  BasinForest forest;

  WARPLENS_HD void operator()(Index basin) const {
    const Outlet outlet = outlets[basin];
    forest.parents[basin] = outlet.rise < depth || outlet.rise == 0 ? outlet.into : static_cast<Basin>(basin);
  }
};

/// The rules from here on take basins from 0, and so leave out the background. An object is named by its
/// root.
struct FindFirstRuns {
  BasinForest forest;
  const std::uint64_t* ofBasin;
  std::uint64_t* ofObject;

  WARPLENS_HD void operator()(Index i) const {
    lowerTo(ofObject[forest.rootOf(static_cast<Basin>(i + 1))], ofBasin[i + 1]);
  }
};

struct MarkFirstRuns {
  BasinForest forest;
  const std::uint64_t* ofObject;
  Word* marks;

  WARPLENS_HD void operator()(Index i) const {
    if (forest.parents[i + 1] == i + 1) setBit(marks, static_cast<Index>(ofObject[i + 1]));
  }
};

struct LabelBasins {
  BasinForest forest;
  const std::uint64_t* ofObject;
  Marks firstRuns;
  std::uint32_t* labels;

  WARPLENS_HD void operator()(Index i) const {
    const auto firstRun = static_cast<Index>(ofObject[forest.rootOf(static_cast<Basin>(i + 1))]);
    labels[i + 1] = static_cast<std::uint32_t>(firstRuns.numberOf(firstRun));
  }
};

struct LabelRuns {
  const Basin* basinOfRun;
  const std::uint32_t* ofBasin;
  std::uint32_t* ofRun;

  WARPLENS_HD void operator()(Index run) const { ofRun[run] = run == 0 ? 0 : ofBasin[basinOfRun[run]]; }
};

}  // namespace warplens::splitting
