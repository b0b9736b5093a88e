#include "compute/dedup/kept_rows.hpp"

#include "compute/backend/loops.hpp"
#include "compute/dedup/rules.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/words.hpp"

namespace warplens::pairs {

void restoreInputOrder(const Executor& executor, Index held, DedupResult& result) {
  Words keys = wordsOf(std::exchange(result.keptRows, {}));
  Words values = wordsOf(std::exchange(result.occurrences, {}));
  sortAcross(executor, keys, values, std::bit_width(static_cast<std::uint64_t>(executor.shards().sum(held))));
  result.keptRows = keys.bytes.as<Index>();
  result.occurrences = values.bytes.as<Index>();
}

Buffer<Index> rowsNotKept(const Executor& executor, const Buffer<std::uint8_t>& flags,
                          const Buffer<Index>& keptRows) {
  const Buffer<Index> own = ownRowsAmong(executor, keptRows, flags.size());
  forEach(executor, own.size(), ClearKept{own.data(), flags.data()});
  return positionsAcross(executor, flags);
}

}  // namespace warplens::pairs
