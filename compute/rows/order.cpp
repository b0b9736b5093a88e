#include "compute/rows/order.hpp"

#include "compute/backend/loops.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/rules.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

Buffer<Index> rowsBetween(const Executor& executor, const Array& values, double low, double high) {
  const auto flags = executor.allocate<std::uint8_t>(values.size());
  forEach(executor, values.size(), rows::MarkBetween{values.view(), low, high, flags.data()});
  return positionsOfOnes(executor, flags);
}

}  // namespace

Buffer<Index> sortedRows(const Executor& executor, const Array& values, bool descending) {
  const Summary summary = summarize(executor, values);
  const SortKeys keys = SortKeys::of(values, summary);
  const Index size = values.size();
  Words order = Words::allocate(executor, size, size > Index{1} << 32);
  {
    Words sorting = Words::allocate(executor, size, order.wide || keys.bits() > 32);
    executor.report("Sorting", 0, 1);
    forEach(executor, size, rows::KeyByValue{keys, descending, order.view(), sorting.view()});
    sortByKey(executor, sorting, order, keys.bits());
    if (summary.missing > 0) {  // A pass of its own, since the values may need all 64 bits.
      forEach(executor, size, rows::KeyByAbsence{keys.values, order.view(), sorting.view()});
      sortByKey(executor, sorting, order, 1);
    }
  }
  auto result = executor.allocate<Index>(size);
  forEach(executor, size, rows::Widen{order.view(), result.data()});
  return result;
}

Buffer<Index> keepSelected(const Executor& executor, const Buffer<Index>& rows, const Selection& selection) {
  return gather(executor, rows, placesOfSelected(executor, rows, selection));
}

Buffer<Index> placesOfSelected(const Executor& executor, const Buffer<Index>& rows,
                               const Selection& selection) {
  return positionsOfOnes(executor, gather(executor, selection.flags, rows));
}

Buffer<Index> greatestRows(const Executor& executor, const Array& values, Index count) {
  const Index present = summarize(executor, values).finite;
  auto chosen = executor.allocate<Index>(std::min(count, present));
  if (chosen.size() == 0) return chosen;

  const double least = valuesAtRanks(executor, values, std::array{present - chosen.size()}).front();
  const Buffer<Index> above = rowsBetween(executor, values, least + 1, infinity);
  const Buffer<Index> tied = rowsBetween(executor, values, least, least);
  executor.copy(chosen.data(), above.data(), above.size());
  executor.copy(chosen.data() + above.size(), tied.data(), chosen.size() - above.size());
  return gather(executor, chosen, sortedRows(executor, gather(executor, values, chosen), true));
}

}  // namespace warplens
