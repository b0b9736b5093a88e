#include "compute/summary/summary.hpp"

#include "compute/backend/loops.hpp"
#include "compute/summary/rules.hpp"

namespace warplens {
namespace {

template <class T>
Summary summarizeAs(const Executor& executor, const ArrayView& values) {
  const auto total = reduce(executor, values.size, summary::Summarize<T>{values});
  Summary result{.finite = total.finite,
                 .infinite = total.infinite,
                 .missing = values.size - total.finite - total.infinite,
                 .whole = total.infinite == 0};
  if (total.finite == 0) return result;

  const auto least = static_cast<double>(total.min);
  const auto most = static_cast<double>(total.max);
  result.min = std::min(values.rescale(least), values.rescale(most));
  result.max = std::max(values.rescale(least), values.rescale(most));
  double mean = total.sum / static_cast<double>(total.finite);
  if (!std::isfinite(mean)) {
    constexpr double scale = 0x1p-64;  // No count of values makes the sum overflow again.
    mean = reduce(executor, values.size, summary::Summarize<T>{values, scale}).sum /
           static_cast<double>(total.finite) / scale;
  }
  result.mean = std::clamp(values.rescale(mean), result.min, result.max);
  if constexpr (std::is_floating_point_v<T>) {
    // Beyond this, floats are whole only because they have run out of digits.
    const double lastExact = std::ldexp(1.0, std::numeric_limits<T>::digits);
    result.whole = result.whole && total.fractions == 0 && std::max(-least, most) <= lastExact;
  }
  if (result.whole) {
    result.storedMin = static_cast<Int128>(total.min);
    result.storedMax = static_cast<Int128>(total.max);
  }
  return result;
}

}  // namespace

Summary summarize(const Executor& executor, const Array& array) {
  Array::SummaryCache& cache = array.summaryCache();
  if (const std::scoped_lock lock(cache.mutex); cache.summary) return *cache.summary;

  // Not under the lock: a view's query must never wait for another thread's pass.
  const Summary result =
      visitScalar(array.type(), [&]<class T>(T) { return summarizeAs<T>(executor, array.view()); });
  const std::scoped_lock lock(cache.mutex);
  cache.summary = result;
  return result;
}

}  // namespace warplens
