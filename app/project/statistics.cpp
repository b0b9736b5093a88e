#include "app/project/statistics.hpp"

#include "base/format.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/spread.hpp"

namespace warplens::project {

std::string Statistics::readable(std::size_t figure) const {
  const double value = values.at(figure);
  if (std::isnan(value)) return {};
  if (figure != deviation || !holdsTimes(kind)) return formatValue(kind, value, timeZone);
  const double seconds = value * secondsPerUnit(kind);
  return seconds < secondsPerDay ? formatNumber(seconds) + " s"
                                 : formatNumber(seconds / secondsPerDay) + " days";
}

Statistics measureColumn(const Executor& executor, const Column& column, RowFilter rows) {
  const Spread spread = measureSpread(executor, column.values, rows);
  Statistics statistics{column.kind, spread.count, column.timeZone};
  statistics.values.fill(notANumber);
  if (column.kind == ColumnKind::text || spread.count == 0) return statistics;
  const std::vector<double> quartiles =
      quantiles(executor, column.values, spread.count, {0.25, 0.5, 0.75}, rows);
  statistics.values = {
      spread.mean, spread.sampleDeviation(), spread.min, quartiles[0], quartiles[1], quartiles[2],
      spread.max};
  return statistics;
}

}  // namespace warplens::project
