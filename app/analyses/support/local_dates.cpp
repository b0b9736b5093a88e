#include "app/analyses/support/local_dates.hpp"

#include "compute/expression/evaluate.hpp"

namespace warplens::analyses {
namespace {

Column withTimesOf(const Column& column, const Column& times) {
  Column changed = column.withValues(times.values);
  changed.kind = times.kind;
  changed.timeZone = times.timeZone;
  return changed;
}

void moveToMidnights(const Executor& executor, Column& dates, const Column& times) {
  if (dates.kind != ColumnKind::date || times.kind != ColumnKind::timestamp || times.timeZone.empty()) return;
  // The second column only lends its type and zone to the expression, so its values do not matter.
  const Table operands{
      {{.name = "dates", .values = dates.values, .kind = ColumnKind::date},
       {.name = "times", .values = dates.values, .kind = ColumnKind::timestamp, .timeZone = times.timeZone}}};
  dates = withTimesOf(dates, derive(executor, operands, {"if(true, dates, times)"}));
}

}  // namespace

void alignDatesWithTimes(const Executor& executor, Column& one, Column& other) {
  moveToMidnights(executor, one, other);
  moveToMidnights(executor, other, one);
}

Column asLocalDates(const Executor& executor, const Column& times) {
  Table operands{{times}};
  operands.columns.front().name = "times";
  return withTimesOf(times, derive(executor, operands, {"date(times)"}));
}

}  // namespace warplens::analyses
