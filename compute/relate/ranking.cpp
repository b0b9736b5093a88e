#include "compute/relate/ranking.hpp"

#include "compute/backend/counting.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/codes/codes.hpp"
#include "compute/relate/pair_rules.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::relating {

Rankable::Rankable(const Executor& executor, Array values) : values_(std::move(values)) {
  const Factorized factorized = factorize(executor.alone(), values_);
  codes_ = Array(factorized.codes);
  distinct_ = static_cast<int>(factorized.firstRows.size());
  if (!executor.shards().isAlone())
    ranges_.emplace(executor, gather(executor, values_, factorized.firstRows));
}

Array Rankable::ranks(const Executor& executor, const Array& partner, RowFilter rows) const {
  const Index size = values_.size();
  const PlaceRanked places{codes_.view(), {values_.view(), partner.view(), rows}};
  Buffer<Index> before = countPlaces(executor.alone(), size, distinct_ + 1, places);
  if (ranges_) before = ranges_->collect(executor, before);
  const Partition ranked = executor.shards().partitionOf(exclusiveSum(executor, before));

  auto ofCode = executor.allocate<Index>(before.size() - 1);
  forEach(executor, ofCode.size(),
          CentreRanks{before.data(), 2 * ranked.own().begin - ranked.total(), ofCode.data()});
  if (ranges_) ofCode = ranges_->handBack(executor, ofCode);

  const bool fitsFloat = ranked.total() <= Index{1} << std::numeric_limits<float>::digits;
  return executor.makeArray(
      fitsFloat ? ScalarType::float32 : ScalarType::float64, size, {}, [&](ArrayWriter ranks) {
        forEach(executor, batchesOf(size), WriteRanks{places, ofCode.data(), ranks}, batchSize);
      });
}

}  // namespace warplens::relating
