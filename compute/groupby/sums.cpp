#include "compute/groupby/sums.hpp"

#include "compute/groupby/sum_rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::groupby {
namespace {

constexpr int usualBits = digitsAtOnce * digitBits;

/// The terms are below 2 to the `top`. `lowest` is a guess at the exponent of their least bit: a pass that
/// finds a lower one is made again. The slots are taken in turns if their digits would need much memory.
template <class Terms>
Buffer<WideNumber> sumTerms(const Executor& executor, const Slots& slots, const Terms& terms, int top,
                            int lowest) {
  const Index mostCells = std::clamp<Index>(executor.pieceBytes(), 1 << 20, 1 << 30) / Index{sizeof(Index)};
  auto totals = executor.allocate<WideNumber>(slots.count);
  const auto lowestNeeded = executor.upload(std::vector{lowest});
  for (Index first = 0; first < slots.count;) {
    const Index places = divideUp(top - lowest, digitBits);
    const Index count = std::min(slots.count - first, mostCells / places);
    const DigitWindow window{static_cast<int>(first), static_cast<int>(count), lowest,
                             static_cast<int>(places)};
    const auto cells = executor.filled<Index>(count * places);
    addDigits(executor, slots.rows(), AddTerms<Terms>{slots.view(), terms, window, lowestNeeded.data()},
              cells);
    lowest = executor.download(lowestNeeded).front();
    if (lowest < window.lowest) continue;
    forEach(executor, count, JoinDigits{window, cells.data(), totals.data()}, places);
    first += count;
  }
  return totals;
}

}  // namespace

SlotSums::SlotSums(const Executor& executor, Slots slots, const Column& column, Buffer<Index> counts)
    : executor_(&executor), slots_(std::move(slots)), values_(column.values), counts_(std::move(counts)) {
  if (holdsTimes(column.kind)) {
    unit_ = values_.rescale().slope;
    values_ = {values_.type(), values_.bytes(), values_.validBits()};
  }
  if (values_.holdsPlainIntegers()) {
    top_ = static_cast<int>(8 * sizeOf(values_.type()));
    totals_ = sumTerms(executor, slots_, IntegerTerms{values_.view()}, usualBits, 0);
    return;
  }
  const Summary summary = summarize(executor, values_);
  if (summary.finite > 0) std::frexp(std::max(-summary.min, summary.max), &top_);
  totals_ = sumTerms(executor, slots_, FloatTerms{values_.view()}, top_, top_ - usualBits);
  if (summary.infinite > 0) {
    above_ = countBySlot(executor, slots_, values_.view(), Wanted::plusInfinity);
    below_ = countBySlot(executor, slots_, values_.view(), Wanted::minusInfinity);
  }
}

Array SlotSums::sums() const {
  if (values_.holdsPlainIntegers()) {
    const auto sums = executor_->allocate<Index>(slots_.count);
    if (reduce(*executor_, sums.size(), NarrowTotals{totals_.data(), sums.data()}).count == 0)
      return withGaps(*executor_, Array(sums), counts_);
  }
  return round(Statistic::sum, totals_);
}

Array SlotSums::means() const {
  return round(Statistic::mean, totals_);
}

Buffer<Index> SlotSums::meanTicks(Index ticksPerUnit) const {
  auto means = executor_->allocate<Index>(slots_.count);
  forEach(*executor_, means.size(), MeanTicks{totals_.data(), counts_.data(), ticksPerUnit, means.data()});
  return means;
}

Array SlotSums::deviations() const {
  const auto means = executor_->allocate<DoubleDouble>(slots_.count);
  forEach(*executor_, means.size(), FindMeans{totals_.data(), counts_.data(), means.data()});
  // A distance is at most twice the greatest value, and rounding may bring it to just that.
  const int top = 2 * (top_ + 1) + 1;
  const SquareTerms squares{values_.view(), means.data()};
  return round(Statistic::deviation, sumTerms(*executor_, slots_, squares, top, top - 2 * usualBits), unit_);
}

Array SlotSums::round(Statistic statistic, const Buffer<WideNumber>& totals, double unit) const {
  const auto results = executor_->allocate<double>(slots_.count);
  forEach(*executor_, results.size(),
          RoundTotals{statistic, totals.data(), counts_.data(), above_.data(), below_.data(), unit,
                      results.data()});
  return Array(results);
}

}  // namespace warplens::groupby
