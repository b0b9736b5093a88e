// Finds how far each peak rises above the saddle that leads to a higher one, in rounds like Borůvka's. A
// range is a set of basins, named by its highest. If a range's highest saddle leads to a higher range, no
// other way there can be higher, so it joins that one.
#pragma once

#include "compute/core/forest.hpp"
#include "compute/split/basin_rules.hpp"

namespace warplens::splitting {

using BasinForest = Forest<Basin>;

/// Where a basin goes at a depth above `rise`.
struct Outlet {
  float rise;
  /// The basin across the saddle, or this one for the highest of a component.
  Basin into;
};

/// What a voxel must know of its basin's range, in one load.
struct alignas(16) Range {
  Basin highest;
  Peak peak;

  [[nodiscard]] WARPLENS_HD bool isAbove(const Range& other) const {
    return peak.height > other.peak.height || (peak.height == other.peak.height && highest < other.highest);
  }
};

/// A way out of a range. The greatest is the highest, then one that leads to a higher range, then the one
/// to the earliest basin. 0 is none.
struct Saddle {
  std::uint64_t key = 0;

  WARPLENS_HD static Saddle of(float height, bool leadsUp, Basin across) {
    const std::uint32_t upper =
        std::bit_cast<std::uint32_t>(height) << 1 | static_cast<std::uint32_t>(leadsUp);
    return {std::uint64_t{upper} << 32 | ~across};
  }

  [[nodiscard]] WARPLENS_HD float height() const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(key >> 33));
  }
  [[nodiscard]] WARPLENS_HD bool leadsUp() const { return (key >> 32 & 1) != 0; }
  [[nodiscard]] WARPLENS_HD Basin across() const { return ~static_cast<Basin>(key); }
};

struct PlantBasins {
  BasinForest forest;
  Outlet* outlets;

  WARPLENS_HD void operator()(Index i) const {
    const auto basin = static_cast<Basin>(i);
    forest.parents[basin] = basin;
    outlets[basin] = {floatInfinity, basin};
  }
};

struct FindRanges {
  BasinForest forest;
  const Peak* peaks;
  Range* ranges;
  Saddle* saddles;

  WARPLENS_HD void operator()(Index basin) const {
    const Basin highest = forest.rootOf(static_cast<Basin>(basin));
    ranges[basin] = {highest, peaks[highest]};
    saddles[basin] = {};
  }
};

/// Offers each contact between two ranges to both, from the earlier of its voxels. It takes a batch for each
/// byte of `frontier`, and leaves in that only the voxels that had such a contact.
struct FindSaddles {
  /// Holds back offers to one range, so that a large one gets few.
  struct Offers {
    Saddle* saddles;
    Basin range = 0;
    Saddle best;

    WARPLENS_HD void add(Basin to, Saddle saddle) {
      if (to != range) flush();
      range = to;
      best.key = std::max(best.key, saddle.key);
    }

    WARPLENS_HD void flush() {
      if (best.key != 0) raiseTo(saddles[range].key, best.key);
      best = {};
    }
  };

  Shape shape;
  const float* heights;
  const Basin* basins;
  const Range* ranges;
  Saddle* saddles;
  std::uint8_t* frontier;

  WARPLENS_HD void operator()(Index batch) const {
    const RowBits before = frontier[batch];
    if (before == 0) return;
    Offers toOwn{saddles};
    Offers toOther{saddles};
    RowBits after = 0;
    for (RowBits left = before; left != 0; left &= left - 1) {
      const int bit = lowestBit(left);
      after |= static_cast<RowBits>(offerContacts(batch * batchSize + bit, toOwn, toOther)) << bit;
    }
    toOwn.flush();
    toOther.flush();
    frontier[batch] = static_cast<std::uint8_t>(after);
  }

  WARPLENS_HD bool offerContacts(Index voxel, Offers& toOwn, Offers& toOther) const {
    const Basin basin = basins[voxel];
    const unsigned inside = neighboursInside(voxel, shape);
    unsigned differing = 0;
    WARPLENS_UNROLL_ON_BOTH
    for (int neighbour = distances::itself + 1; neighbour < 27; ++neighbour) {
      const Index stride = strideOf(neighbourOffset(neighbour), shape);
      const Basin other = (inside >> neighbour & 1) != 0 ? basins[voxel + stride] : 0;
      differing |= static_cast<unsigned>(other != 0 && other != basin) << neighbour;
    }
    if (differing == 0) return false;

    const Range own = ranges[basin];
    bool touches = false;
    for (; differing != 0; differing &= differing - 1) {
      const Index beside = voxel + strideOf(neighbourOffset(lowestBit(differing)), shape);
      const Basin across = basins[beside];
      const Range other = ranges[across];
      if (other.highest == own.highest || other.peak.component != own.peak.component) continue;
      const float height = std::min(heights[voxel], heights[beside]);
      toOwn.add(own.highest, Saddle::of(height, other.isAbove(own), across));
      toOther.add(other.highest, Saddle::of(height, own.isAbove(other), basin));
      touches = true;
    }
    return touches;
  }
};

struct JoinRanges {
  struct Value {
    Index joined = 0;

    WARPLENS_HD void merge(const Value& other) { joined += other.joined; }
  };

  const Saddle* saddles;
  const Peak* peaks;
  BasinForest forest;
  Outlet* outlets;

  WARPLENS_HD void operator()(Index basin, Value& value) const {
    const Saddle saddle = saddles[basin];
    if (!saddle.leadsUp()) return;
    outlets[basin] = {peaks[basin].height - saddle.height(), saddle.across()};
    forest.parents[basin] = saddle.across();
    ++value.joined;
  }
};

}  // namespace warplens::splitting
