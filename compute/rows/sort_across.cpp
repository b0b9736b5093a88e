// Each rank sorts its words. All then search together for the keys at which the ranks' shares of the result
// begin, and each sorts the stretches that it gets.
#include <algorithm>

#include "compute/rows/across.hpp"
#include "compute/rows/words.hpp"

namespace warplens {
namespace {

/// Gives, for each place, the greatest key that has at most that many of all ranks' keys below it. A round
/// of messages finds one digit of each.
std::vector<std::uint64_t> findSplitters(const Executor& executor, const Words& sorted, int bits,
                                         const std::vector<Index>& places) {
  constexpr int digitBits = 8;
  std::vector<std::uint64_t> splitters(places.size());
  for (int left = bits; left > 0; left -= digitBits) {
    const int shift = std::max(0, left - digitBits);
    const std::size_t radix = std::size_t{1} << (left - shift);
    std::vector<std::uint64_t> tried(places.size() * radix);
    for (std::size_t i = 0; i < tried.size(); ++i) tried[i] = splitters[i / radix] | (i % radix) << shift;
    std::vector<Index> below(tried.size());
    std::ranges::transform(equalRanges(executor, sorted, tried), below.begin(), &Range::begin);
    below = executor.shards().sumEach(std::move(below));
    for (std::size_t i = 0; i < tried.size(); ++i) {
      if (below[i] <= places[i / radix]) splitters[i / radix] = tried[i];
    }
  }
  return splitters;
}

/// Gives the stretch of this rank's keys that goes to each rank. Among equals, earlier ranks' go first.
std::vector<Range> evenStretches(const Executor& executor, const Words& sorted, int bits) {
  const Shards& shards = executor.shards();
  const std::vector<Index> starts = shards.evenly(shards.sum(sorted.size())).starts;
  const std::vector<Index> ends(starts.begin() + 1, starts.end());
  const std::vector<std::vector<Range>> equals =
      shards.allGather(equalRanges(executor, sorted, findSplitters(executor, sorted, bits, ends)));

  std::vector<Range> stretches;
  for (int to = 0; to < shards.count(); ++to) {
    Index equalsLeft = ends[to];
    for (int from = 0; from < shards.count(); ++from)
      equalsLeft -= from < shards.rank() ? equals[from][to].end : equals[from][to].begin;
    const Range own = equals[shards.rank()][to];
    stretches.push_back(
        {to == 0 ? 0 : stretches.back().end, own.begin + std::clamp<Index>(equalsLeft, 0, own.size())});
  }
  return stretches;
}

}  // namespace

void sortAcross(const Executor& executor, Words& keys, Words& values, int bits) {
  sortByKey(executor, keys, values, bits);
  if (executor.shards().isAlone()) return;
  const std::vector<Range> stretches = evenStretches(executor, keys, bits);
  keys = exchangeRanges(executor, keys, stretches);
  if (executor.shards().any(values.size() > 0)) values = exchangeRanges(executor, values, stretches);
  sortByKey(executor, keys, values, bits);
}

}  // namespace warplens
