// Joins lists of one length, such as pictures, of which each rank has made a part. All of it is collective.
#pragma once

#include <bit>

#include "compute/shards/shards.hpp"

namespace warplens {

/// Folds the ranks' elements in each place with `merge(earlier, later)`, in the order of the ranks. Each rank
/// folds one stretch, so that what it sends does not grow with the number of ranks.
template <class T, class Merge>
std::vector<T> mergeEach(const Shards& shards, std::vector<T> own, const Merge& merge) {
  if (shards.isAlone()) return own;
  const Partition stretches = shards.evenly(std::ssize(own));
  std::vector<std::vector<T>> lists(shards.count());
  for (int to = 0; to < shards.count(); ++to)
    lists[to].assign(own.begin() + stretches.of(to).begin, own.begin() + stretches.of(to).end);
  own = {};
  lists = shards.allToAll(std::move(lists));
  for (const std::vector<T>& later : lists | std::views::drop(1))
    std::ranges::transform(lists.front(), later, lists.front().begin(), merge);
  return shards.concatenated(std::move(lists.front()));
}

/// Gives each place the element that some rank has set there. The others must have left all its bytes 0.
template <class T>
std::vector<T> fillFromHolders(const Shards& shards, std::vector<T> own) {
  using Bytes = std::array<std::byte, sizeof(T)>;
  return mergeEach(shards, std::move(own), [](const T& earlier, const T& later) {
    return std::bit_cast<Bytes>(later) == Bytes{} ? earlier : later;
  });
}

}  // namespace warplens
