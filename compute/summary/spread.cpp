#include "compute/summary/spread.hpp"

#include "compute/backend/summing.hpp"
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
    return sumRows(executor, values.size(), summary::Moments{values.view(), rows, within, pivot, scale});
  };
  summary::Moments::Value moments = measure();
  const Index count = moments.values.count();
  if (count == 0) return {};
  if (count < summary.finite) {
    // The rows left out may have pulled the pivot so far off that the variance would cancel away.
    pivot = moments.values.mean();
    scale = scaleToUnit(moments.values.max() - moments.values.min());
    moments = measure();
  }
  const auto& [kept, squares] = moments;
  // The pivot is a rounded mean, and that error counts where the values differ only in their last bits.
  const auto shift = static_cast<double>(kept.sum().plusRepeated(-pivot, count).wideTotal() / count * scale);
  return {.count = count,
          .sum = kept.sum().total(),
          .mean = kept.mean(),
          .deviation = std::sqrt(std::max(0.0, squares.mean(count) - shift * shift)) / scale,
          .min = kept.min(),
          .max = kept.max()};
}

}  // namespace warplens
