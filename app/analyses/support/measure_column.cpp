#include "app/analyses/support/measure_column.hpp"

#include "compute/summary/quantiles.hpp"
#include "compute/summary/spread.hpp"

namespace warplens::analyses {

model::Statistics measureColumn(const Executor& executor, const Column& column, RowFilter rows) {
  const Spread spread = measureSpread(executor, column.values, rows);
  model::Statistics statistics{column.kind, spread.count, column.timeZone};
  statistics.values.fill(notANumber);
  if (column.kind == ColumnKind::text || spread.count == 0) return statistics;
  const std::vector<double> quartiles =
      quantiles(executor, column.values, spread.count, {0.25, 0.5, 0.75}, rows);
  statistics.values = {
      spread.mean, spread.sampleDeviation(), spread.min, quartiles[0], quartiles[1], quartiles[2],
      spread.max};
  return statistics;
}

}  // namespace warplens::analyses
