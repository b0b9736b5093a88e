// Steepest ascent of the distance map, from each voxel to the peak of its basin.
#pragma once

#include "compute/core/atomic.hpp"
#include "compute/distance/metric.hpp"
#include "compute/masks/connect.hpp"
#include "compute/masks/mark_rules.hpp"

namespace warplens::splitting {

using distances::neighbourOffset;
using distances::neighboursInside;
using distances::strideOf;
using segmenting::Marks;
using segmenting::setBit;
using segmenting::Word;
using segmenting::wordBits;

/// Basins are numbered from 1 in the order of their peaks, and 0 is the background.
using Basin = std::uint32_t;

/// Until a voxel knows its basin, it holds this plus the neighbour to which it climbs.
inline constexpr Basin firstStep = ~Basin{0} - 26;

struct Peak {
  float height;
  /// Under the connectivity. Basins of different components do not touch.
  std::uint32_t component;
};

/// Of two voxels that are as high as each other, the earlier counts as higher. So a plateau drains too, and
/// the peaks that it is left with rise nothing above their saddles.
struct ChooseSteps {
  const float* heights;
  LabelsView components;
  /// One over the length of the step to each neighbour.
  std::array<float, 27> inverseLengths;
  Basin* basins;
  Word* peaks;

  WARPLENS_HD void operator()(Index voxel) const {
    const float height = heights[voxel];
    if (height == 0) {
      basins[voxel] = 0;
      return;
    }
    const Shape& shape = components.runs.shape;
    for (unsigned open = neighboursInside(voxel, shape);;) {
      const int neighbour = steepest(voxel, height, open);
      if (neighbour == distances::itself) {
        setBit(peaks, voxel);
        return;
      }
      // If the step is no longer than the way to the background, faces join the two.
      if (height * inverseLengths[neighbour] >= 1 ||
          components.at(voxel) == components.at(voxel + strideOf(neighbourOffset(neighbour), shape))) {
        basins[voxel] = firstStep + neighbour;
        return;
      }
      open &= ~(1U << neighbour);
    }
  }

  /// Of the voxel itself and its `open` neighbours. A slope's bits are in its order, and the lowest are given
  /// up to the neighbour's number, so the greatest key also settles ties.
  [[nodiscard]] WARPLENS_HD int steepest(Index voxel, float height, unsigned open) const {
    constexpr int numberBits = 31;
    int greatest = numberBits - distances::itself;
    WARPLENS_UNROLL_ON_BOTH
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
      if ((open >> neighbour & 1) == 0) continue;
      const float other = heights[voxel + strideOf(neighbourOffset(neighbour), components.runs.shape)];
      const int slope = std::bit_cast<int>((other - height) * inverseLengths[neighbour]);
      greatest = std::max(greatest, (slope | numberBits) - neighbour);
    }
    return ~greatest & numberBits;
  }
};

struct NumberPeaks {
  Marks marks;
  const float* heights;
  LabelsView components;
  Basin* basins;
  Peak* peaks;

  WARPLENS_HD void operator()(Index word) const {
    auto basin = static_cast<Basin>(marks.earlier[word]);
    for (Word left = marks.words[word]; left != 0; left &= left - 1) {
      const Index voxel = word * wordBits + lowestBit(left);
      basins[voxel] = ++basin;
      peaks[basin] = {heights[voxel], static_cast<std::uint32_t>(components.at(voxel))};
    }
  }
};

/// Climbs to a voxel that knows its basin, and tells all on the way. Racing writes store the same number.
struct Climb {
  Shape shape;
  Basin* basins;

  WARPLENS_HD void operator()(Index voxel) const {
    Basin basin = read(voxel);
    if (basin < firstStep) return;
    for (Index at = voxel; basin >= firstStep; basin = read(at)) at = follow(at, basin);
    for (Basin step = read(voxel); step >= firstStep; step = read(voxel)) {
      AtomicRef<Basin>(basins[voxel]).store(basin, relaxed);
      voxel = follow(voxel, step);
    }
  }

  [[nodiscard]] WARPLENS_HD Basin read(Index voxel) const {
    return AtomicRef<Basin>(basins[voxel]).load(relaxed);
  }

  [[nodiscard]] WARPLENS_HD Index follow(Index voxel, Basin step) const {
    return voxel + strideOf(neighbourOffset(static_cast<int>(step - firstStep)), shape);
  }
};

/// Starts a run wherever the mask does, and wherever the basin changes. It takes a batch for each byte.
struct BreakRuns {
  const Word* maskStarts;
  const Basin* basins;
  Index voxels;
  Word* starts;

  WARPLENS_HD void operator()(Index batch) const {
    const Batch<Basin> own = loadPacket(basins, batch, voxels);
    Basin before = batch > 0 && own[0] != 0 ? basins[batch * batchSize - 1] : 0;
    RowBits bits = reinterpret_cast<const std::uint8_t*>(maskStarts)[batch];
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) {
      bits |= static_cast<RowBits>(own[i] != 0 && own[i] != before) << i;
      before = own[i];
    }
    reinterpret_cast<std::uint8_t*>(starts)[batch] = static_cast<std::uint8_t>(bits);
  }
};

struct ListRuns {
  Marks starts;
  const Basin* basins;
  Basin* basinOfRun;
  /// From 0.
  std::uint64_t* firstRunOfBasin;

  WARPLENS_HD void operator()(Index word) const {
    Index run = starts.earlier[word];
    for (Word left = starts.words[word]; left != 0; left &= left - 1) {
      const Basin basin = basins[word * wordBits + lowestBit(left)];
      lowerAndTell(firstRunOfBasin[basin], static_cast<std::uint64_t>(run));
      basinOfRun[++run] = basin;
    }
  }
};

}  // namespace warplens::splitting
