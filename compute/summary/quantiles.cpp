#include "compute/summary/quantiles.hpp"

#include "compute/backend/loops.hpp"
#include "compute/summary/rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

using summary::CountDigits;

/// The leading digits of a key that are known so far, and its rank among the keys that share them.
struct Search {
  std::uint64_t prefix = 0;
  Index rank = 0;
};

/// Settles the next digit of each search, in one pass.
void narrow(const Executor& executor, CountDigits rule, std::span<Search> searches) {
  std::vector<Index> tables;
  for (const Search& search : searches) {
    tables.push_back(std::find(rule.prefixes, rule.prefixes + rule.count, search.prefix) - rule.prefixes);
    if (tables.back() == rule.count) rule.prefixes[rule.count++] = search.prefix;
  }
  const std::vector<Index> counts =
      tally(executor, rule.keys.values.size, rule.count * CountDigits::radix, rule);
  for (std::size_t i = 0; i < searches.size(); ++i) {
    const Index* const ofDigit = &counts[tables[i] * CountDigits::radix];
    Index digit = 0;
    while (searches[i].rank >= ofDigit[digit]) searches[i].rank -= ofDigit[digit++];
    searches[i].prefix = searches[i].prefix * CountDigits::radix + digit;
  }
}

}  // namespace

std::vector<double> valuesAtRanks(const Executor& executor, const Array& values, std::span<const Index> ranks,
                                  RowFilter rows) {
  const SortKeys keys = SortKeys::of(values, summarize(executor, values));
  std::vector<Search> searches(ranks.size());
  std::ranges::transform(ranks, searches.begin(), [](Index rank) { return Search{.rank = rank}; });

  for (auto digit = static_cast<int>(divideUp(keys.bits(), CountDigits::digitBits)); digit-- > 0;) {
    for (std::span<Search> left = searches; !left.empty();) {
      const std::size_t atOnce = std::min<std::size_t>(left.size(), CountDigits::mostPrefixes);
      narrow(executor, {keys, rows, digit * CountDigits::digitBits}, left.first(atOnce));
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
