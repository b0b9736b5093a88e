#include "compute/rows/order.hpp"

#include "compute/backend/loops.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/rules.hpp"
#include "compute/rows/words.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

Buffer<Index> rowsBetween(const Executor& executor, const Array& values, double low, double high) {
  const auto flags = executor.allocate<std::uint8_t>(values.size());
  forEach(executor, values.size(), rows::MarkBetween{values.view(), low, high, flags.data()});
  return positionsAcross(executor, flags);
}

}  // namespace

Buffer<Index> sortedRows(const Executor& executor, const Array& values, bool descending) {
  const Summary summary = summarize(executor, values);
  const SortKeys keys = SortKeys::of(values, summary);
  const Index size = values.size();
  const Partition partition = executor.shards().partitionOf(size);
  const int absenceBits = summary.missing > 0 ? 1 : 0;
  Words order = Words::allocate(executor, size, needsWideWords(partition.total() << absenceBits));
  {
    Words sorting = Words::allocate(executor, size, order.wide || keys.bits() > 32);
    executor.report("Sorting", 0, 1);
    forEach(
        executor, size,
        rows::KeyByValue{keys, descending, partition.own().begin, absenceBits, order.view(), sorting.view()});
    sortAcross(executor, sorting, order, keys.bits());
    if (summary.missing > 0) {  // A pass of its own, since the values may need all 64 bits.
      forEach(executor, order.size(), rows::KeyByAbsence{order.view(), sorting.view()});
      sortAcross(executor, sorting, order, 1);
    }
  }
  auto result = executor.allocate<Index>(order.size());
  forEach(executor, order.size(), rows::Widen{order.view(), absenceBits, result.data()});
  return result;
}

Buffer<Index> keepSelected(const Executor& executor, const Buffer<Index>& rows, const Selection& selection) {
  return gather(executor, rows, positionsOfOnes(executor, gatherAcross(executor, selection.flags, rows)));
}

Buffer<Index> placesOfSelected(const Executor& executor, const Buffer<Index>& rows,
                               const Selection& selection) {
  return positionsAcross(executor, gatherAcross(executor, selection.flags, rows));
}

Buffer<Index> greatestRows(const Executor& executor, const Array& values, Index count) {
  const Index present = summarize(executor, values).finite;
  auto chosen = executor.allocate<Index>(std::min(count, present));
  if (chosen.size() == 0) return chosen;

  const double least = valuesAtRanks(executor, values, std::array{present - chosen.size()}).front();
  const Buffer<Index> above =
      fetchRange(executor, rowsBetween(executor, values, least + 1, infinity), {0, chosen.size()});
  const Buffer<Index> tied =
      fetchRange(executor, rowsBetween(executor, values, least, least), {0, chosen.size() - above.size()});
  executor.copy(chosen.data(), above.data(), above.size());
  executor.copy(chosen.data() + above.size(), tied.data(), tied.size());
  return gather(executor, chosen, sortedRows(executor.alone(), gatherAcross(executor, values, chosen), true));
}

}  // namespace warplens
