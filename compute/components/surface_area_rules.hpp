// Crofton's formula: a surface's area follows from how often lines of all directions leave it.
#pragma once

#include "compute/components/rules.hpp"
#include "compute/components/surroundings.hpp"

namespace warplens::measuring {

/// The lines through all voxels that run in one direction.
struct Lines {
  Shape step{};
  /// The area that one exit stands for, in fixed point.
  Index weight = 0;
};

struct Exits {
  using Part = Index;

  LabelsView parts;
  SurroundingsView around;
  const Lines* lines;
  int directions;
  Index* sums;

  WARPLENS_HD void add(Index object, Index first, Index length, Part& part) const {
    const Shape& shape = around.labels.runs.shape;
    const Shape start = voxelAt(around.offset + first, shape);
    const Index label = parts.numberOf(object + 1);
    for (int i = 0; i < directions; ++i) {
      const auto [step, weight] = lines[i];
      const Shape next{start[0] + step[0], start[1] + step[1], start[2] + step[2]};
      const Index begin = std::max<Index>(next[0], 0);
      const Index end = std::min(next[0] + length, shape[0]);
      const bool inside =
          begin < end && next[1] >= 0 && next[1] < shape[1] && next[2] >= 0 && next[2] < shape[2];
      const Index row = (next[2] * shape[1] + next[1]) * shape[0];
      part += weight * (length - (inside ? countOf(label, row + begin, end - begin) : 0));
    }
  }

  WARPLENS_HD void flush(Index object, Part part) const { addTo(sums[object], part); }

  /// Among at most 64 voxels from `first` on.
  [[nodiscard]] WARPLENS_HD Index countOf(Index label, Index first, Index length) const {
    const segmenting::Runs& runs = around.labels.runs;
    Word left = runs.mask.from(first) & segmenting::lowBits(length);
    if (left == 0) return 0;
    Word laterStarts = segmenting::MaskView{runs.starts, runs.mask.size}.from(first) & left & (left - 1);
    Index count = 0;
    for (Index run = runs.at(first + lowestBit(left)); left != 0; ++run, laterStarts &= laterStarts - 1) {
      const Word ofRun = left & (laterStarts - 1) & ~laterStarts;
      const auto found = static_cast<Index>(around.labels.ofRun.get(run));
      count += found == label ? countBits(ofRun) : 0;
      left &= ~ofRun;
    }
    return count;
  }
};

struct ScaleExits {
  const Index* sums;
  double scale;
  double* areas;

  WARPLENS_HD void operator()(Index object) const {
    areas[object] = static_cast<double>(sums[object]) * scale;
  }
};

}  // namespace warplens::measuring
