#include "compute/summary/spread.hpp"

#include "compute/backend/loops.hpp"
#include "compute/summary/rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {

double Spread::sampleDeviation() const {
  return count < 2 ? notANumber
                   : deviation * std::sqrt(static_cast<double>(count) / static_cast<double>(count - 1));
}

double scaleToUnit(double magnitude) {
  constexpr int exponentLimit = 900;  // Leaves room to multiply by 2^62.
  if (magnitude == 0) return 1;
  return std::ldexp(1.0, -1 - std::clamp(std::ilogb(magnitude), -exponentLimit, 1023));
}

Spread measureSpread(const Executor& executor, const Array& values, RowFilter rows, Interval within) {
  const Summary summary = summarize(executor, values);
  double pivot = summary.mean;
  double scale = scaleToUnit(summary.max - summary.min);
  const auto measure = [&] {
    return reduce(executor, values.size(), summary::Moments{values.view(), rows, within, pivot, scale});
  };
  summary::Moments::Value moments = measure();
  if (moments.count == 0) return {};
  const auto count = static_cast<double>(moments.count);
  if (moments.count < summary.finite) {
    // The rows left out may have pulled the pivot so far off that the variance would cancel away.
    pivot = std::clamp(pivot + moments.offsets / count / scale, moments.min, moments.max);
    scale = scaleToUnit(moments.max - moments.min);
    moments = measure();
  }
  const double shift = moments.offsets / count;
  return {.count = moments.count,
          .sum = moments.sum,
          .mean = pivot + shift / scale,
          .deviation = std::sqrt(std::max(0.0, moments.squares / count - shift * shift)) / scale,
          .min = moments.min,
          .max = moments.max};
}

}  // namespace warplens
