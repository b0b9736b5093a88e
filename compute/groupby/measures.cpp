// Says what each statistic gives for each kind of column, and shares the passes among a column's measures.
#include <algorithm>
#include <format>
#include <optional>

#include "base/error.hpp"
#include "compute/groupby/ranks.hpp"
#include "compute/groupby/sums.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::groupby {
namespace {

/// A time between two dates is given in milliseconds, in which every date fits 64 bits.
constexpr Index millisecondsPerDay = 1000 * secondsPerDay;

Index ticksPerUnitOf(const Column& times) {
  return times.kind == ColumnKind::date ? millisecondsPerDay : 1;
}

/// These count the same rows: those of this rank in each slot, and those of all ranks in each own group.
struct Counts {
  Buffer<Index> ofSlots;
  Buffer<Index> ofGroups;
};

class ColumnMeasurer {
 public:
  /// `counts` are those of the values that are present.
  ColumnMeasurer(const Executor& executor, const Slots& slots, const Homes& homes, Counts counts)
      : executor_(&executor), slots_(&slots), homes_(&homes), counts_(std::move(counts)) {}

  Column measure(const Measure& measure) {
    const Column& column = measure.values;
    switch (measure.statistic) {
      case Statistic::rows:
      case Statistic::count: return {.values = Array(counts_.ofGroups)};
      case Statistic::distinct: return {.values = Array(ranks(column).distinctCounts())};
      case Statistic::sum: return {.values = sums(column).sums()};
      case Statistic::deviation: return {.values = sums(column).deviations()};
      case Statistic::mean:
        if (!holdsTimes(column.kind)) return {.values = sums(column).means()};
        return asTimestamps(column, Array(sums(column).meanTicks(ticksPerUnitOf(column))));
      case Statistic::quantile:
        if (!holdsTimes(column.kind)) return {.values = ranks(column).quantiles(measure.share)};
        return asTimestamps(column, ranks(column).quantiles(measure.share, ticksPerUnitOf(column)));
      default: return column.withValues(pick(column.values, measure.statistic));
    }
  }

 private:
  /// A home picks again among what the ranks have picked, which arrives in the order of the rows.
  [[nodiscard]] Array pick(const Array& values, Statistic statistic) const {
    Array picked = pickBySlot(*executor_, *slots_, values, statistic, counts_.ofSlots);
    if (homes_->isAlone()) return picked;
    return pickBySlot(*executor_, arrivalsAt(*homes_), homes_->send(*executor_, picked), statistic,
                      counts_.ofGroups);
  }

  const SlotSums& sums(const Column& column) {
    if (!sums_) sums_.emplace(*executor_, *slots_, *homes_, column, counts_.ofGroups);
    return *sums_;
  }

  const SlotRanks& ranks(const Column& column) {
    if (!ranks_) ranks_.emplace(*executor_, *slots_, *homes_, column.values, counts_.ofGroups);
    return *ranks_;
  }

  [[nodiscard]] Column asTimestamps(const Column& times, const Array& ticks) const {
    const Rescale rescale = times.kind == ColumnKind::date ? Rescale{.slope = 1e-3} : times.values.rescale();
    return {.values = withGaps(*executor_, {ticks.type(), ticks.bytes(), {}, rescale}, counts_.ofGroups),
            .kind = ColumnKind::timestamp,
            .timeZone = times.timeZone};
  }

  const Executor* executor_;
  const Slots* slots_;
  const Homes* homes_;
  Counts counts_;
  std::optional<SlotSums> sums_;
  std::optional<SlotRanks> ranks_;
};

/// It is empty for a statistic that every column has.
std::string_view arithmeticNameOf(Statistic statistic) {
  switch (statistic) {
    case Statistic::sum: return "sum";
    case Statistic::mean: return "mean";
    case Statistic::deviation: return "standard deviation";
    case Statistic::quantile: return "median or other quantile";
    default: return {};
  }
}

/// Gives the positions of the measures, with those of one array together. Ranks make their arrays in any
/// order, and one may have a copy where another has the original, so they must agree on that.
std::vector<std::vector<std::size_t>> measuresByArray(const Shards& shards,
                                                      const std::vector<Measure>& measures) {
  const auto arrayIdOf = [](const Measure& measure) {
    return measure.statistic == Statistic::rows ? 0 : measure.values.values.id();
  };
  std::vector<std::uint64_t> own(measures.size());
  std::ranges::transform(measures, own.begin(), arrayIdOf);
  const std::vector<std::vector<std::uint64_t>> all = shards.allGather(own);

  std::vector<std::vector<std::size_t>> lists;
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const auto same = std::ranges::find_if(lists, [&](const std::vector<std::size_t>& list) {
      return std::ranges::all_of(all, [&](const auto& arrays) { return arrays[list.front()] == arrays[i]; });
    });
    (same != lists.end() ? *same : lists.emplace_back()).push_back(i);
  }
  return lists;
}

}  // namespace

void checkMeasures(const std::vector<Measure>& measures, const std::string& parameter) {
  for (const Measure& measure : measures) {
    const Column& column = measure.values;
    const std::string_view statistic = arithmeticNameOf(measure.statistic);
    const bool isText = column.kind == ColumnKind::text;
    if ((isText && !statistic.empty()) || (holdsTimes(column.kind) && measure.statistic == Statistic::sum)) {
      throw ParameterError(parameter, std::format("column \"{}\" holds {}, and so has no {}",
                                                  column.name.empty() ? measure.name : column.name,
                                                  isText ? "text" : "times", statistic));
    }
    const bool isShare = measure.share >= 0 && measure.share <= 1;
    if (measure.statistic == Statistic::quantile && !isShare)
      throw ParameterError(parameter, std::format("a quantile is from 0 to 1, not {}", measure.share));
  }
}

std::vector<Column> measureGroups(const Executor& executor, const Slots& slots, const Homes& homes,
                                  const std::vector<Measure>& measures, Buffer<Index> rowCounts) {
  std::vector<Column> columns(measures.size());
  Index done = 0;
  // A column's measures are taken together, so that only one column at a time has a sorted copy.
  for (const std::vector<std::size_t>& positions : measuresByArray(executor.shards(), measures)) {
    const Measure& first = measures[positions.front()];
    const Array& values = first.values.values;
    const bool hasGaps = first.statistic != Statistic::rows && summarize(executor, values).missing > 0;
    if (!hasGaps && rowCounts.data() == nullptr) rowCounts = countBySlot(executor, slots);
    const Buffer<Index> counts = hasGaps ? countBySlot(executor, slots, values.view()) : rowCounts;
    ColumnMeasurer measurer(executor, slots, homes, {counts, homes.sum(executor, counts)});
    for (const std::size_t i : positions) {
      executor.report("Measuring", done++, std::ssize(measures));
      columns[i] = measurer.measure(measures[i]);
      columns[i].name = measures[i].name;
    }
  }
  return columns;
}

std::vector<Column> measureSlots(const Executor& executor, const Slots& slots,
                                 const std::vector<Measure>& measures, Buffer<Index> rowCounts) {
  return measureGroups(executor.alone(), slots, Homes(slots.count), measures, std::move(rowCounts));
}

}  // namespace warplens::groupby
