#include "compute/summary/limbs.hpp"

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/summary/summary.hpp"
#include "compute/summary/weighted_rules.hpp"

namespace warplens {

Limbs Limbs::of(const Executor& executor, const Array& weights, Index places) {
  const Summary summary = summarize(executor, weights);
  if (summary.infinite > 0) throw ParameterError("weight", "a weight is infinite");
  const double largest = std::max(-summary.min, summary.max);
  if (summary.finite == 0 || largest == 0) return {};

  const int end = std::ilogb(largest) + 1;
  const int lowest =
      summary.whole && weights.rescale() == Rescale{}
          ? 0
          : reduce(executor, batchesOf(weights.size()), summary::FindLowestBit{weights.view()}).exponent;
  constexpr Index fewestLimbs = 5;
  constexpr Index comfortableSlots = 1 << 22;
  const auto count = static_cast<int>(
      std::min(divideUp(end - lowest, bits), std::max(fewestLimbs, comfortableSlots / places)));
  return {std::max(lowest, end - count * bits), count};
}

long double Limbs::total(std::span<const Index> sums) const {
  long double units = 0;
  for (int limb = count; limb-- > 0;) units = units * (Index{1} << bits) + sums[limb];
  return std::ldexp(units, lowest);
}

}  // namespace warplens
