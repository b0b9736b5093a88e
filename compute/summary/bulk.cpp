#include "compute/summary/bulk.hpp"

#include <algorithm>

#include "compute/summary/sample.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

/// Rounds up to a multiple of 1, 2 or 5 times a power of ten: the greatest such step within `coarsest`.
double roundUpNicely(double value, double coarsest) {
  const double exponent = std::floor(std::log10(coarsest));
  // Powers of ten below 1 are not exact, so those are divided by.
  const double scale = std::pow(10.0, std::abs(exponent));
  const auto inUnits = [&](double amount) { return exponent < 0 ? amount * scale : amount / scale; };
  double step = 1;
  for (const double nice : {2, 5}) step = nice <= inUnits(coarsest) ? nice : step;
  const double units = std::ceil(inUnits(value) / step) * step;
  return exponent < 0 ? units / scale : units * scale;
}

/// Gives an upper end a little above `last`, the greatest sampled value that is to show.
double endAbove(double last, double coreWidth) {
  const double end = roundUpNicely(last + coreWidth / 50, coreWidth / 4);
  return last <= 0 ? std::min(end, 0.0) : end;
}

}  // namespace

Interval bulkRange(const Executor& executor, const Array& values) {
  const Summary summary = summarize(executor, values);
  if (summary.finite == 0) return {0, 1};
  const Interval full{summary.min, summary.max};
  // So few whole numbers can each be seen, and a rare one may be a code that matters.
  constexpr int fewWholeNumbers = 100;
  if (summary.whole && summary.storedMax - summary.storedMin <= fewWholeNumbers) return full;

  const std::vector<double> sample = sampleFinite(executor, values, 2048);
  if (sample.empty()) return full;
  // The core leaves out 3% at each end, so a distant cluster of more weight stays in view.
  const std::size_t spare = sample.size() * 3 / 100;
  const Interval core{sample[spare], sample[sample.size() - 1 - spare]};
  const double width = core.width();
  // A billion normal values span little more than three times their core.
  if (!std::isnormal(width) || full.width() <= 5 * width) return full;

  Interval bulk = full;
  if (const double fence = core.low - width; full.low < fence)
    bulk.low = std::fmax(full.low, 0 - endAbove(-*std::ranges::lower_bound(sample, fence), width));
  if (const double fence = core.high + width; full.high > fence)
    bulk.high = std::fmin(full.high, endAbove(*std::prev(std::ranges::upper_bound(sample, fence)), width));
  return bulk.low < bulk.high ? bulk : full;
}

}  // namespace warplens
