// Which slices of a box a rank holds or needs. A box may be a crop, whose slabs are not those of the whole.
#pragma once

#include "compute/shards/shards.hpp"

namespace warplens {

/// The slices count from the box's first.
inline Box slicesOf(Box box, Range slices) {
  box.first[2] += slices.begin;
  box.shape[2] = slices.size();
  return box;
}

/// Gives the voxels that this rank holds of a volume that fills the box.
inline Box ownPartOf(const Shards& shards, const Box& box) {
  return slicesOf(box, shards.slabOf(box.shape).slices);
}

/// Gives the slices of `box`, counted from its first, that are level with some of `other`.
inline Range slicesLevelWith(const Box& box, const Box& other) {
  const Index begin = other.first[2] - box.first[2];
  return Range{begin, begin + other.shape[2]}.within({0, box.shape[2]});
}

}  // namespace warplens
