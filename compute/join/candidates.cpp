// A semi-join: the distinct keys of both tables meet on the rank that their hash names. A rank sends a key
// once, however many of its rows have it, so a common key overloads none.
#include "compute/join/candidates.hpp"

#include "compute/backend/loops.hpp"
#include "compute/join/convert.hpp"
#include "compute/join/hash_table.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/shuffle.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::joining {
namespace {

Shuffle shuffleByHash(const Executor& executor, const Table& keys) {
  const KeyArrays arrays(executor, keys);
  const auto ranks = executor.allocate<std::uint32_t>(keys.rows());
  forEach(executor, divideUp(keys.rows(), quadSize),
          ChooseRanks{arrays.view(), executor.shards().rank(), executor.shards().count(), ranks.data()},
          quadSize);
  return {executor, ranks};
}

}  // namespace

Buffer<Index> findCandidates(const Executor& executor, const Table& keys, const Table& distinct) {
  constexpr Index rowsPerReplicatedKey = 4;
  const Partition held = executor.shards().partitionOf(distinct.rows());
  if (held.total() * rowsPerReplicatedKey <= totalRows(executor, keys) / executor.shards().count())
    return groupby::countUp(executor, 0, held.total());

  Table used = groupRows(executor.alone(), keys, keys.rows()).keys;
  const Shuffle asking = shuffleByHash(executor, used);
  used = asking.send(used);
  const Shuffle offering = shuffleByHash(executor, distinct);
  const Lookup found = lookUp(executor, used, offering.send(distinct));

  // The numbers travel counted from 1, which leaves 0 for a key with no match.
  const Array offered(offering.send(groupby::countUp(executor, held.own().begin + 1, distinct.rows())));
  const Array answers = take(executor, take(executor, offered, found.keyAt, false), found.slots, false);
  const Buffer<Index> numbers = asking.sendBack(answers).bytes().as<Index>();
  Buffer<Index> candidates = gather(executor, numbers, groupby::countsFrom(executor, numbers, 1));
  shiftRows(executor, candidates, -1);
  return candidates;
}

}  // namespace warplens::joining
