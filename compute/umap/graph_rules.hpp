// From each point's own list of neighbours to links that both ends agree on.
#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/neighbors/nearest.hpp"
#include "compute/umap/graph.hpp"
#include "compute/umap/powers.hpp"

namespace warplens::umap {

using neighbors::Point;

/// Each point has `perPoint` links, to its nearest others.
struct OwnLinks {
  Link* data;
  int perPoint;

  [[nodiscard]] WARPLENS_HD Link* of(Index point) const { return data + point * perPoint; }

  /// Gives null if that point does not list the other.
  [[nodiscard]] WARPLENS_HD const Link* find(Index point, Index other) const {
    for (const Link* link = of(point); link != of(point + 1); ++link) {
      if (link->other == other) return link;
    }
    return nullptr;
  }
};

/// The nearest has the weight 1, and the others' fall exponentially, at the rate that makes all sum to
/// log2(k).
struct WeighNeighbors {
  neighbors::NeighborLists lists;
  OwnLinks own;

  WARPLENS_HD void operator()(Index i) const {
    const Index point = lists.begin + i;
    const neighbors::Neighbor* const list = lists.of(point);
    Link* const links = own.of(point);
    double mean = 0;
    for (int place = 0; place < lists.k; ++place) mean += sqrt(list[place].squaredDistance) / lists.k;
    // Until the rate is known, a link's weight holds how much farther it is than the nearest.
    const double nearest = sqrt(list[1].squaredDistance);
    for (int place = 0, kept = 0; kept < own.perPoint; ++place) {
      const auto [squaredDistance, other] = list[place];
      const double beyond = sqrt(squaredDistance) - nearest;
      if (other != point) links[kept++] = {other, beyond > 0 ? static_cast<float>(beyond / mean) : 0};
    }
    const float rate = findRate(links);
    for (int link = 0; link < own.perPoint; ++link) links[link].weight = twoToThe(-rate * links[link].weight);
  }

 private:
  /// Bisects the rate's logarithm. Its upper limit keeps the neighbours of a point with many ties.
  [[nodiscard]] WARPLENS_HD float findRate(const Link* links) const {
    const float wanted = binaryLogarithm(static_cast<float>(lists.k));
    float low = -5.5F;
    float high = 10.5F;
    for (int halving = 0; halving < 16; ++halving) {
      const float middle = (low + high) / 2;
      const float rate = twoToThe(middle);
      float sum = 0;
      for (int link = 0; link < own.perPoint; ++link) sum += twoToThe(-rate * links[link].weight);
      (sum > wanted ? low : high) = middle;
    }
    return twoToThe(high);
  }
};

/// Sorting by these keys gathers, for each point, the links to it that it does not return.
struct KeyOneWayLink {
  OwnLinks own;
  Index points;
  WordsView keys;
  WordsView places;

  WARPLENS_HD void operator()(Index place) const {
    const Point other = own.data[place].other;
    keys.set(place, own.find(other, place / own.perPoint) == nullptr ? other : points);
    places.set(place, place);
  }
};

struct FindFirstLink {
  int perPoint;
  const std::uint32_t* sortedKeys;
  Index keyCount;
  Index* firstLinks;

  WARPLENS_HD void operator()(Index point) const {
    const Index oneWay =
        point > 0 ? countAtMost(sortedKeys, keyCount, static_cast<std::uint32_t>(point - 1)) : 0;
    firstLinks[point] = point * perPoint + oneWay;
  }
};

/// Each thread copies one of the points' own links, and one of the sorted ones if that goes only one way.
struct UniteLinks {
  OwnLinks own;
  Index points;
  WordsView sortedKeys;
  WordsView sortedPlaces;
  const Index* firstLinks;
  Link* links;

  WARPLENS_HD void operator()(Index place) const {
    const Index point = place / own.perPoint;
    Link link = own.data[place];
    if (const Link* back = own.find(link.other, point))
      link.weight = link.weight + back->weight - link.weight * back->weight;
    links[firstLinks[point] + place % own.perPoint] = link;

    const auto target = static_cast<Index>(sortedKeys.get(place));
    if (target == points) return;
    const auto source = static_cast<Index>(sortedPlaces.get(place));
    links[(target + 1) * own.perPoint + place] = {static_cast<Point>(source / own.perPoint),
                                                  own.data[source].weight};
  }
};

}  // namespace warplens::umap
