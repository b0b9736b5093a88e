#include "compute/display/sparse_sum.hpp"

#include "compute/backend/loops.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/rules.hpp"

namespace warplens::display {
namespace {

struct PlacedCount {
  Index place = 0;
  Index count = 0;
};

using SparseCounts = std::vector<PlacedCount>;

std::vector<SparseCounts> nonZeroByHolder(const Executor& executor, const Buffer<Index>& counts,
                                          const Partition& places) {
  const auto flags = executor.allocate<std::uint8_t>(counts.size());
  forEach(executor, counts.size(), rows::MarkBetween{Array(counts).view(), 1, infinity, flags.data()});
  const Buffer<Index> used = positionsOfOnes(executor, flags);
  const std::vector<Index> amounts = executor.download(gather(executor, counts, used));
  std::vector<SparseCounts> lists(executor.shards().count());
  for (auto amount = amounts.begin(); const Index place : executor.download(used))
    lists[places.holderOf(place)].push_back({place, *amount++});
  return lists;
}

SparseCounts addWithin(Range places, const std::vector<SparseCounts>& lists) {
  std::vector<Index> sums(places.size());
  for (const SparseCounts& list : lists) {
    for (const auto& [place, count] : list) sums[place - places.begin] += count;
  }
  SparseCounts added;
  for (Index i = 0; i < places.size(); ++i) {
    if (sums[i] != 0) added.push_back({places.begin + i, sums[i]});
  }
  return added;
}

Buffer<Index> denseCounts(const Executor& executor, const SparseCounts& sparse, Index size) {
  const auto upload = [&](Index PlacedCount::* member) {
    std::vector<Index> numbers(sparse.size());
    std::ranges::transform(sparse, numbers.begin(), member);
    return executor.upload(numbers);
  };
  const Table counts{{{.values = Array(upload(&PlacedCount::count))}}};
  return scatter(executor, counts, upload(&PlacedCount::place), size)
      .columns.front()
      .values.bytes()
      .as<Index>();
}

}  // namespace

Buffer<Index> sumSparseCounts(const Executor& executor, const Buffer<Index>& counts) {
  const Shards& shards = executor.shards();
  if (shards.isAlone()) return counts;
  const Partition places = shards.evenly(counts.size());
  SparseCounts own = addWithin(places.own(), shards.allToAll(nonZeroByHolder(executor, counts, places)));
  return denseCounts(executor, shards.concatenated(std::move(own)), counts.size());
}

}  // namespace warplens::display
