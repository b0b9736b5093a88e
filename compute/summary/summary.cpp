#include "compute/summary/summary.hpp"

#include <concepts>

#include "compute/backend/summing.hpp"
#include "compute/summary/rules.hpp"

namespace warplens {
namespace {

/// Sets the extremes and the mean from those of the stored numbers.
void setValues(Summary& summary, Rescale rescale, double least, double most, double mean) {
  summary.min = std::min(rescale(least), rescale(most));
  summary.max = std::max(rescale(least), rescale(most));
  summary.mean = std::clamp(rescale(mean), summary.min, summary.max);
}

template <std::integral T>
Summary summarizeAs(const Executor& executor, const ArrayView& values) {
  const auto total = reduce(executor, values.size, summary::SummarizeIntegers<T>{values});
  Summary result{
      .finite = total.count, .missing = executor.shards().sum(values.size) - total.count, .whole = true};
  if (total.count == 0) return result;
  setValues(result, values.rescale, static_cast<double>(total.min), static_cast<double>(total.max),
            static_cast<double>(static_cast<long double>(total.sum) / total.count));
  result.storedMin = total.min;
  result.storedMax = total.max;
  return result;
}

template <std::floating_point T>
Summary summarizeAs(const Executor& executor, const ArrayView& values) {
  const auto [finite, infinite, hasFractions] =
      sumRows(executor, values.size, summary::SummarizeFloats<T>{values.typed<T>(), values.size});
  Summary result{.finite = finite.count(),
                 .infinite = infinite,
                 .missing = executor.shards().sum(values.size) - finite.count() - infinite,
                 .whole = infinite == 0};
  if (finite.count() == 0) return result;
  setValues(result, values.rescale, finite.min(), finite.max(), finite.mean());
  // Beyond this, floats are whole only because they have run out of digits.
  const double lastExact = std::ldexp(1.0, std::numeric_limits<T>::digits);
  result.whole = result.whole && !hasFractions && std::max(-finite.min(), finite.max()) <= lastExact;
  if (result.whole) {
    result.storedMin = static_cast<Int128>(finite.min());
    result.storedMax = static_cast<Int128>(finite.max());
  }
  return result;
}

}  // namespace

Summary summarize(const Executor& executor, const Array& array) {
  Array::SummaryCache& cache = array.summaryCache();
  std::optional<Summary>& kept = executor.shards().isAlone() ? cache.own : cache.sharded;
  const std::optional<Summary> known = [&] {
    const std::scoped_lock lock(cache.mutex);
    return kept;
  }();
  // Another thread may have been quicker on only some ranks.
  if (executor.shards().all(known.has_value()) && known) return *known;

  // Not under the lock: a view's query must never wait for another thread's pass.
  const Summary result =
      visitScalar(array.type(), [&]<class T>(T) { return summarizeAs<T>(executor, array.view()); });
  const std::scoped_lock lock(cache.mutex);
  kept = result;
  return result;
}

}  // namespace warplens
