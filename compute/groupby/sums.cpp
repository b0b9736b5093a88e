#include "compute/groupby/sums.hpp"

#include "compute/groupby/sum_rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::groupby {
namespace {

constexpr int usualBits = digitsAtOnce * digitBits;

/// The terms are below 2 to the `top`. `lowest` is a guess at the exponent of their least bit. If a pass
/// finds a lower one, all starts again, so that the digits lie alike however the groups are divided. The
/// groups are taken in turns if their digits would need much memory.
template <class Terms>
Buffer<WideNumber> sumTerms(const Executor& executor, const Slots& slots, const Homes& homes,
                            const Terms& terms, int top, int lowest) {
  const Shards& shards = executor.shards();
  const Index mostCells =
      shards.min(std::clamp<Index>(executor.pieceBytes(), 1 << 20, 1 << 30)) / Index{sizeof(Index)};
  auto totals = executor.allocate<WideNumber>(homes.own().size());
  const auto lowestNeeded = executor.upload(std::vector{lowest});
  for (Index first = 0; first < homes.total();) {
    const Index places = divideUp(top - lowest, digitBits);
    const Range groups{first, std::min(homes.total(), first + mostCells / places)};
    const Homes turn = homes.within(executor, groups);
    DigitWindow window{static_cast<int>(turn.ownSlots().begin), static_cast<int>(turn.ownSlots().size()),
                       lowest, static_cast<int>(places)};
    auto cells = executor.filled<Index>(window.slots * places);
    if (window.slots > 0) {
      addDigits(executor, slots.rows(), AddTerms<Terms>{slots.view(), terms, window, lowestNeeded.data()},
                cells);
    }
    lowest = static_cast<int>(shards.min(executor.download(lowestNeeded).front()));
    first = lowest < window.lowest ? 0 : groups.end;
    if (lowest < window.lowest) continue;
    cells = turn.sum(executor, cells, places);
    window.firstSlot = static_cast<int>(turn.own().within(homes.own()).begin - homes.own().begin);
    forEach(executor, turn.own().size(), JoinDigits{window, cells.data(), totals.data()}, places);
  }
  return totals;
}

}  // namespace

SlotSums::SlotSums(const Executor& executor, Slots slots, Homes homes, const Column& column,
                   Buffer<Index> counts)
    : executor_(&executor),
      slots_(std::move(slots)),
      homes_(std::move(homes)),
      values_(column.values),
      counts_(std::move(counts)) {
  if (holdsTimes(column.kind)) {
    unit_ = values_.rescale().slope;
    values_ = {values_.type(), values_.bytes(), values_.validBits()};
  }
  if (values_.holdsPlainIntegers()) {
    top_ = static_cast<int>(8 * sizeOf(values_.type()));
    totals_ = sumTerms(executor, slots_, homes_, IntegerTerms{values_.view()}, usualBits, 0);
    return;
  }
  const Summary summary = summarize(executor, values_);
  if (summary.finite > 0) std::frexp(std::max(-summary.min, summary.max), &top_);
  totals_ = sumTerms(executor, slots_, homes_, FloatTerms{values_.view()}, top_, top_ - usualBits);
  if (summary.infinite > 0) {
    above_ = homes_.sum(executor, countBySlot(executor, slots_, values_.view(), Wanted::plusInfinity));
    below_ = homes_.sum(executor, countBySlot(executor, slots_, values_.view(), Wanted::minusInfinity));
  }
}

Array SlotSums::sums() const {
  if (values_.holdsPlainIntegers()) {
    const auto sums = executor_->allocate<Index>(counts_.size());
    if (reduce(*executor_, sums.size(), NarrowTotals{totals_.data(), sums.data()}).count == 0)
      return withGaps(*executor_, Array(sums), counts_);
  }
  return round(Statistic::sum, totals_);
}

Array SlotSums::means() const {
  return round(Statistic::mean, totals_);
}

Buffer<Index> SlotSums::meanTicks(Index ticksPerUnit) const {
  auto means = executor_->allocate<Index>(counts_.size());
  forEach(*executor_, means.size(), MeanTicks{totals_.data(), counts_.data(), ticksPerUnit, means.data()});
  return means;
}

Array SlotSums::deviations() const {
  const auto means = executor_->allocate<DoubleDouble>(counts_.size());
  forEach(*executor_, means.size(), FindMeans{totals_.data(), counts_.data(), means.data()});
  // A distance is at most twice the greatest value, and rounding may bring it to just that.
  const int top = 2 * (top_ + 1) + 1;
  const Array ofSlots = homes_.fetch(*executor_, Array(means.as<double>()), 2);
  const SquareTerms squares{values_.view(), ofSlots.view().typed<DoubleDouble>()};
  return round(Statistic::deviation, sumTerms(*executor_, slots_, homes_, squares, top, top - 2 * usualBits),
               unit_);
}

Array SlotSums::round(Statistic statistic, const Buffer<WideNumber>& totals, double unit) const {
  const auto results = executor_->allocate<double>(counts_.size());
  forEach(*executor_, results.size(),
          RoundTotals{statistic, totals.data(), counts_.data(), above_.data(), below_.data(), unit,
                      results.data()});
  return Array(results);
}

}  // namespace warplens::groupby
