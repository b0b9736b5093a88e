#include "compute/summary/quantiles.hpp"

#include "compute/backend/counting.hpp"
#include "compute/summary/quantile_rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

using summary::PlaceByDigit;

/// The leading digits of a key that are known so far, and its rank among the keys that share them.
struct Search {
  std::uint64_t prefix = 0;
  Index rank = 0;
};

/// Settles the next digit of each search, in one pass.
void narrow(const Executor& executor, PlaceByDigit rule, std::span<Search> searches) {
  for (Search& search : searches) search.prefix <<= rule.digitBits;
  std::ranges::fill(rule.prefixes, searches.front().prefix);
  const auto tableOf = [&](const Search& search) {
    return std::ranges::find(rule.prefixes, search.prefix) - rule.prefixes;
  };
  int tables = 1;
  for (const Search& search : searches) {
    if (tableOf(search) >= tables) rule.prefixes[tables++] = search.prefix;
  }
  const std::vector<Index> counts =
      executor.download(countPlaces(executor, rule.keys.values.size, tables << rule.digitBits, rule));
  for (Search& search : searches) {
    for (Index place = tableOf(search) << rule.digitBits; search.rank >= counts[place]; ++search.prefix)
      search.rank -= counts[place++];
  }
}

}  // namespace

std::vector<double> valuesAtRanks(const Executor& executor, const Array& values, std::span<const Index> ranks,
                                  RowFilter rows) {
  const SortKeys keys = SortKeys::of(values, summarize(executor, values));
  std::vector<Search> searches(ranks.size());
  std::ranges::transform(ranks, searches.begin(), [](Index rank) { return Search{.rank = rank}; });

  for (int unknown = keys.bits(); unknown > 0;) {
    const int digitBits = std::min(
        unknown, unknown == keys.bits() ? PlaceByDigit::firstDigitBits : PlaceByDigit::laterDigitBits);
    unknown -= digitBits;
    for (std::span<Search> left = searches; !left.empty();) {
      const std::size_t atOnce = std::min<std::size_t>(left.size(), PlaceByDigit::mostPrefixes);
      narrow(executor, {keys, rows, unknown, digitBits}, left.first(atOnce));
      left = left.subspan(atOnce);
    }
  }
  std::vector<double> found(ranks.size());
  std::ranges::transform(searches, found.begin(),
                         [&](const Search& search) { return keys.valueOf(search.prefix); });
  return found;
}

std::vector<double> quantiles(const Executor& executor, const Array& values, Index count,
                              const std::vector<double>& shares, RowFilter rows) {
  std::vector<double> result(shares.size(), notANumber);
  if (count == 0) return result;
  const auto placeOf = [&](double share) { return share * static_cast<double>(count - 1); };
  std::vector<Index> ranks;
  for (const double share : shares) {
    ranks.push_back(static_cast<Index>(std::floor(placeOf(share))));
    ranks.push_back(static_cast<Index>(std::ceil(placeOf(share))));
  }
  const std::vector<double> found = valuesAtRanks(executor, values, ranks, rows);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    result[i] = std::lerp(found[2 * i], found[2 * i + 1], std::fmod(placeOf(shares[i]), 1));
  }
  return result;
}

}  // namespace warplens
