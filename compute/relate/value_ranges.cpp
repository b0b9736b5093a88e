#include "compute/relate/value_ranges.hpp"

#include "compute/backend/loops.hpp"
#include "compute/codes/codes.hpp"
#include "compute/relate/value_range_rules.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/sample.hpp"

namespace warplens::relating {
namespace {

/// Gives the least value of each range but the first. They affect only the balance.
std::vector<double> chooseSplitters(const Executor& executor, const Array& distinct) {
  constexpr Index sampledPerShard = 64;
  const Index shards = executor.shards().count();
  const std::vector<double> sample = sampleFinite(executor, distinct, shards * sampledPerShard);
  std::vector<double> splitters;
  for (Index shard = 1; shard < shards; ++shard)
    splitters.push_back(sample.empty() ? 0 : sample[shard * std::ssize(sample) / shards]);
  return splitters;
}

std::vector<Range> cutAtSplitters(const Executor& executor, const Array& distinct) {
  const Buffer<double> splitters = executor.upload(chooseSplitters(executor, distinct));
  const auto cuts = executor.allocate<Index>(splitters.size());
  forEach(executor, cuts.size(), CountBelowSplitters{distinct.view(), splitters.data(), cuts.data()});
  std::vector<Range> ranges;
  Index begin = 0;
  for (const Index cut : executor.download(cuts)) ranges.push_back({std::exchange(begin, cut), cut});
  ranges.push_back({begin, distinct.size()});
  return ranges;
}

}  // namespace

ValueRanges::ValueRanges(const Executor& executor, const Array& distinct) {
  // The order is that of the stored numbers, and none is missing.
  const Array stored(distinct.type(), distinct.bytes());
  sent_ = cutAtSplitters(executor, stored);
  received_ = incomingRanges(executor.shards(), sent_);
  const Factorized factorized = factorize(executor.alone(), exchangeRanges(executor, stored, sent_));
  places_ = factorized.codes;
  valuesInRange_ = factorized.firstRows.size();
}

Buffer<Index> ValueRanges::collect(const Executor& executor, const Buffer<Index>& counts) const {
  const Buffer<Index> received = exchangeRanges(executor, counts, sent_);
  auto sums = executor.filled<Index>(valuesInRange_ + 1);
  forEach(executor, received.size(), AddToPlaces{received.data(), places_.data(), sums.data()});
  return sums;
}

Buffer<Index> ValueRanges::handBack(const Executor& executor, const Buffer<Index>& numbers) const {
  const Array ofReceived = decode(executor.alone(), Array(places_), Array(numbers));
  return exchangeRanges(executor, ofReceived.bytes().as<Index>(), received_);
}

}  // namespace warplens::relating
