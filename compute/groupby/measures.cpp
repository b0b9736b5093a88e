// Says what each statistic gives for each kind of column, and shares the passes among a column's measures.
#include <format>
#include <map>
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

class ColumnMeasurer {
 public:
  /// `counts` are those of the values that are present.
  ColumnMeasurer(const Executor& executor, const Slots& slots, Buffer<Index> counts)
      : executor_(&executor), slots_(&slots), counts_(std::move(counts)) {}

  Column measure(const Measure& measure) {
    const Column& column = measure.values;
    switch (measure.statistic) {
      case Statistic::rows:
      case Statistic::count: return {.values = Array(counts_)};
      case Statistic::distinct: return {.values = Array(ranks(column).distinctCounts())};
      case Statistic::sum: return {.values = sums(column).sums()};
      case Statistic::deviation: return {.values = sums(column).deviations()};
      case Statistic::mean:
        if (!holdsTimes(column.kind)) return {.values = sums(column).means()};
        return asTimestamps(column, Array(sums(column).meanTicks(ticksPerUnitOf(column))));
      case Statistic::quantile:
        if (!holdsTimes(column.kind)) return {.values = ranks(column).quantiles(measure.share)};
        return asTimestamps(column, ranks(column).quantiles(measure.share, ticksPerUnitOf(column)));
      default:
        return column.withValues(pickBySlot(*executor_, *slots_, column.values, measure.statistic, counts_));
    }
  }

 private:
  const SlotSums& sums(const Column& column) {
    if (!sums_) sums_.emplace(*executor_, *slots_, column, counts_);
    return *sums_;
  }

  const SlotRanks& ranks(const Column& column) {
    if (!ranks_) ranks_.emplace(*executor_, *slots_, column.values, counts_);
    return *ranks_;
  }

  [[nodiscard]] Column asTimestamps(const Column& times, const Array& ticks) const {
    const Rescale rescale = times.kind == ColumnKind::date ? Rescale{.slope = 1e-3} : times.values.rescale();
    return {.values = withGaps(*executor_, {ticks.type(), ticks.bytes(), {}, rescale}, counts_),
            .kind = ColumnKind::timestamp,
            .timeZone = times.timeZone};
  }

  const Executor* executor_;
  const Slots* slots_;
  Buffer<Index> counts_;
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

std::vector<Column> measureSlots(const Executor& executor, const Slots& slots,
                                 const std::vector<Measure>& measures, Buffer<Index> rowCounts) {
  // A column's measures are taken together, so that only one column at a time has a sorted copy.
  std::map<std::uint64_t, std::vector<std::size_t>> byArray;
  for (std::size_t i = 0; i < measures.size(); ++i)
    byArray[measures[i].statistic == Statistic::rows ? 0 : measures[i].values.values.id()].push_back(i);

  std::vector<Column> columns(measures.size());
  Index done = 0;
  for (const auto& [array, positions] : byArray) {
    const Array& values = measures[positions.front()].values.values;
    const bool hasGaps = array != 0 && summarize(executor, values).missing > 0;
    if (!hasGaps && rowCounts.data() == nullptr) rowCounts = countBySlot(executor, slots);
    ColumnMeasurer measurer(executor, slots,
                            hasGaps ? countBySlot(executor, slots, values.view()) : rowCounts);
    for (const std::size_t i : positions) {
      executor.report("Measuring", done++, std::ssize(measures));
      columns[i] = measurer.measure(measures[i]);
      columns[i].name = measures[i].name;
    }
  }
  return columns;
}

}  // namespace warplens::groupby
