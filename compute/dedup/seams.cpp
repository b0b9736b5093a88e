#include "compute/dedup/seams.hpp"

#include "compute/backend/loops.hpp"

namespace warplens::pairs {

Seams findSeams(const Executor& executor, const PairsInOrder& pairs) {
  const Shards& shards = executor.shards();
  if (shards.isAlone()) return {};
  const auto found = executor.filled<Ends>(1);
  if (pairs.count > 0) forEach(executor, 1, FindEnds{pairs, found.data()});
  const std::vector<Ends> ends = shards.allGather(executor.download(found).front());
  if (pairs.count == 0) return {};

  // The sort leaves no rank without pairs before one that has some.
  const Ends& own = ends[shards.rank()];
  Seams seams{.continuesPair = !shards.isFirst() && ends[shards.rank() - 1].last.hasIdsOf(own.first)};
  for (const Ends& later : std::span(ends).subspan(shards.rank() + 1)) {
    if (later.first.hasIdsOf(own.last)) seams.laterRows += later.rowsOfFirst;
  }
  return seams;
}

}  // namespace warplens::pairs
