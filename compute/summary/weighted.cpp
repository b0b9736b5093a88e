#include "compute/summary/weighted.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/summary/spread.hpp"
#include "compute/summary/summary.hpp"
#include "compute/summary/weighted_rules.hpp"

namespace warplens {
namespace {

using summary::WeighDigits;

Summary summarizeWeights(const Executor& executor, const Array& weights) {
  const Summary summary = summarize(executor, weights);
  if (summary.infinite > 0) throw ParameterError("weight", "a weight is infinite");
  if (summary.min < 0) {
    throw ParameterError("weight",
                         std::format("weights cannot be negative, but one is {}", formatNumber(summary.min)));
  }
  return summary;
}

/// It has the leading digits of a key that are known so far, and the limbs of the weight of all lesser keys.
struct WeightedSearch {
  double share = 0;
  std::uint64_t prefix = 0;
  std::vector<Index> before;

  /// Settles the next digit from the limbs of each.
  void narrow(const Limbs& limbs, std::span<const Index> table, long double total) {
    prefix *= WeighDigits::radix;
    for (; std::ssize(table) > limbs.count; table = table.subspan(limbs.count), ++prefix) {
      std::vector<Index> through(limbs.count);
      std::ranges::transform(before, table, through.begin(), std::plus{});
      // The quotient is rounded as the share was, so that a tenth of the weight reaches 0.1.
      const long double reached = limbs.total(through);
      if (reached > 0 && (share < 1 ? static_cast<double>(reached / total) >= share : reached >= total))
        return;
      before = std::move(through);
    }
  }
};

long double totalWeight(const Limbs& limbs, std::span<const Index> table) {
  std::vector<Index> sums(limbs.count);
  for (Index slot = 0; slot < std::ssize(table); ++slot) sums[slot % limbs.count] += table[slot];
  return limbs.total(sums);
}

/// Takes a digit further those searches that one pass can serve, and gives the others. The first pass has all
/// the weight, and sets `total`.
std::span<WeightedSearch> narrowSome(const Executor& executor, WeighDigits rule,
                                     std::span<WeightedSearch> searches, std::optional<long double>& total) {
  std::vector<Index> tables;
  for (const WeightedSearch& search : searches) {
    const Index table = std::find(rule.prefixes, rule.prefixes + rule.count, search.prefix) - rule.prefixes;
    if (table == WeighDigits::mostPrefixes) break;
    if (table == rule.count) rule.prefixes[rule.count++] = search.prefix;
    tables.push_back(table);
  }
  const Index slots = WeighDigits::radix * rule.limbs.count;
  const std::vector<Index> sums = tally(executor, rule.weights.size, rule.count * slots, rule);
  if (!total) total = totalWeight(rule.limbs, sums);
  for (std::size_t i = 0; i < tables.size(); ++i)
    searches[i].narrow(rule.limbs, std::span(sums).subspan(tables[i] * slots, slots), *total);
  return searches.subspan(tables.size());
}

}  // namespace

std::vector<double> weightedQuantiles(const Executor& executor, const Array& values, const Array& weights,
                                      const std::vector<double>& shares) {
  summarizeWeights(executor, weights);
  const Limbs limbs = Limbs::of(executor, weights, WeighDigits::mostPrefixes * WeighDigits::radix);
  const SortKeys keys = SortKeys::of(values, summarize(executor, values));
  std::vector<WeightedSearch> searches(shares.size());
  std::ranges::transform(shares, searches.begin(), [&](double share) {
    return WeightedSearch{.share = share, .before = std::vector<Index>(limbs.count)};
  });

  std::vector<double> found(shares.size(), notANumber);
  std::optional<long double> total;
  for (auto digit = static_cast<int>(divideUp(std::max(keys.bits(), 1), WeighDigits::digitBits));
       digit-- > 0;) {
    for (std::span<WeightedSearch> left = searches; !left.empty();)
      left = narrowSome(executor, {keys, weights.view(), limbs, digit * WeighDigits::digitBits}, left, total);
    if (total == 0) return found;
  }
  std::ranges::transform(searches, found.begin(),
                         [&](const WeightedSearch& search) { return keys.valueOf(search.prefix); });
  return found;
}

double weightedMean(const Executor& executor, const Array& values, const Array& weights) {
  const Summary ofWeights = summarizeWeights(executor, weights);
  if (ofWeights.finite == 0) return notANumber;
  const auto sums = reduce(executor, batchesOf(values.size()),
                           summary::SumWeighted{values.view(), weights.view(), scaleToUnit(ofWeights.max)});
  const long double weight = sums.weights.wideTotal();
  if (weight == 0) return notANumber;
  const Summary ofValues = summarize(executor, values);
  return std::clamp(static_cast<double>(sums.products.wideTotal() / weight), ofValues.min, ofValues.max);
}

}  // namespace warplens
